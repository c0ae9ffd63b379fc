/**
 * What is loaded only when a Masterplan needs it. Whoever creates a run awaits `loadParts` first.
 *
 * A part is code, kept as the module cache keeps it. It holds nothing of any run.
 */
import type { Device, DevicePort } from '../executive/device.ts';
import { RunError } from '../executive/reporter.ts';
import type { Faculties } from '../faculties/faculties.ts';
import type { FacultyPart } from '../faculties/faculty.ts';
import { descriptorOf } from '../language/faculties/descriptors.ts';
import type { Program } from '../language/program.ts';
import type { Settings } from '../settings/settings.ts';
import type { Mechanise } from '../worlds/file/file-world.ts';
import { testMem } from '../worlds/test-mem/test-mem.ts';

export type World = (port: DevicePort, settings: Settings) => Device;

/** Imports a part, and awaits whatever set-up it needs. */
type Loader<Part> = () => Promise<Part>;

/** By `io_device`. */
const WORLDS: Readonly<Partial<Record<Settings['io_device'], Loader<World>>>> = {
  interview: async () => (await import('../worlds/interview/interview.ts')).interview,
  video_screen: async () => (await import('../worlds/video-screen/video-screen.ts')).videoScreen,
};

/** By the name that an `icpp_pgm` gives. Each also has a descriptor in `language/faculties`. */
const FACULTIES: Readonly<Record<string, Loader<FacultyPart>>> = {
  concepts: async () => (await import('../faculties/concepts/concepts.ts')).concepts,
  'context-memory': async () => (await import('../faculties/context-memory/context-memory.ts')).contextMemory,
  curiosity: async () => (await import('../faculties/curiosity/curiosity.ts')).curiosity,
  design: async () => (await import('../faculties/design/design.ts')).design,
  timelines: async () => (await import('../faculties/timelines/timelines.ts')).timelines,
};

class Shelf<Part> {
  private readonly loading = new Map<string, Promise<unknown>>();
  private readonly loaded = new Map<string, Part>();

  constructor(private readonly loaders: Readonly<Partial<Record<string, Loader<Part>>>>) {}

  async load(name: string): Promise<void> {
    if (!Object.hasOwn(this.loaders, name)) return;
    const loading = this.loading.get(name) ?? this.loaders[name]!().then((part) => this.loaded.set(name, part));
    this.loading.set(name, loading);
    await loading;
  }

  /** Nothing if there is no such part. */
  take(name: string): Part | undefined {
    if (this.loaded.has(name) || !Object.hasOwn(this.loaders, name)) return this.loaded.get(name);
    throw new Error(`"${name}" has not been loaded. Await loadParts(program, settings) before creating the run.`);
  }
}

const worlds = new Shelf(WORLDS);
const faculties = new Shelf(FACULTIES);
const hosts = new Shelf({ faculties: async () => (await import('../faculties/faculties.ts')).Faculties });
const mechanics = new Shelf({ physics: async () => (await import('../worlds/physics/physics.ts')).loadPhysics() });

function facultiesIn({ definitions }: Program): string[] {
  return definitions.flatMap(({ object }) => descriptorOf(object)?.name ?? []);
}

/** For the runs of `program` under any of these settings. */
export async function loadParts(program: Program, ...variants: readonly Partial<Settings>[]): Promise<void> {
  await Promise.all(facultiesIn(program).flatMap((name) => [hosts.load('faculties'), faculties.load(name)]));
  await Promise.all(variants.map(({ io_device = 'none' }) => worlds.load(io_device)));
  if (program.world?.isPhysical) await mechanics.load('physics');
}

/** Only a host opens sockets. It hands them in as an outside device, to one run at a time. */
function unconnected(): Device {
  const message =
    'This run has no simulator: one on tcp_io_device serves a single run, and cannot be set back for more.';
  return {
    tick() {
      throw new RunError('no-simulator', 0, message);
    },
    eject: () => undefined,
  };
}

export function worldNamed(name: Settings['io_device']): World | undefined {
  if (name === 'tcp_io_device') return unconnected;
  return name === 'test_mem' ? testMem : worlds.take(name);
}

export function mechanicsOf({ world }: Program): Mechanise | undefined {
  return world?.isPhysical ? mechanics.take('physics') : undefined;
}

/** Nothing for a Masterplan that has no faculty. */
export function facultyCodeOf(program: Program): { Host: typeof Faculties; parts: FacultyPart[] } | undefined {
  const parts = facultiesIn(program).flatMap((name) => faculties.take(name) ?? []);
  const Host = parts.length > 0 ? hosts.take('faculties') : undefined;
  return Host && { Host, parts };
}
