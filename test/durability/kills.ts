/**
 * Kills one party while text is saved and a run is recorded, or the command while it promotes, and then looks for loss.
 * The seed fixes the victim and the wait. Where that finds the victim is up to the machine.
 */
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, watch, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { attempt, retry } from 'es-toolkit';
import fc from 'fast-check';
import { reading } from '../../src/host/recordings/format.ts';
import { aboutOf } from '../../src/host/recordings/liveness.ts';
import type { HostApi } from '../../src/protocol/contract.ts';
import { CHATTERBOX, FOR_HOURS_MS, requestFor } from '../workbench/masterplans.ts';
import { openWindow } from '../workbench/window.ts';
import { COMMAND, HostProcess } from './host-process.ts';

export const VICTIMS = ['window', 'host', 'run', 'promotion'] as const;
type Victim = (typeof VICTIMS)[number];

export interface Round {
  readonly victim: Victim;
  /** Whether a file was half written at the kill. */
  readonly wasWriting: boolean;
  /** Whether the recording had events by then. */
  readonly hadEvents: boolean;
}

const PROMOTE = 'promote . --all --into agent.replicode --models learned.replicode --record run.mprun'.split(' ');
const PROMOTED = ['agent.replicode', 'learned.replicode'];
const MOMENT = fc.noBias(
  fc.record({
    waitMs: fc.nat(200),
    changes: fc.integer({ min: 1, max: 14 }),
    isEarly: fc.boolean(),
    isAlone: fc.boolean(),
  }),
);
type Moment = typeof MOMENT extends fc.Arbitrary<infer Value> ? Value : never;

/** Long enough to be caught half written. Every line tells which edit it belongs to. */
const textOf = (edit: number): string => `; This is edit number ${edit}.\n`.repeat(4000);
const eventually = <Result>(check: () => Promise<Result>): Promise<Result> => retry(check, { retries: 400, delay: 25 });

export class Kills {
  private readonly served: string;
  private host: HostProcess;

  /** All happens inside `root`. */
  constructor(private readonly root: string) {
    this.served = join(root, 'served');
    mkdirSync(this.served);
    this.host = this.startHost();
    execFileSync(process.execPath, [COMMAND, 'new', join(root, 'before')]);
    cpSync(join(root, 'before'), join(root, 'after'), { recursive: true });
    execFileSync(process.execPath, [COMMAND, ...PROMOTE], { cwd: join(root, 'after'), stdio: 'pipe' });
  }

  /** @throws if anything was lost */
  async round(seed: number): Promise<Round> {
    const victim = VICTIMS[seed % VICTIMS.length]!;
    const moment = fc.sample(MOMENT, { seed, numRuns: 1 })[0]!;
    const folder = join(this.served, String(seed));
    cpSync(join(this.root, 'before'), folder, { recursive: true });
    const check = await (victim === 'promotion' ? this.promote(folder, moment) : this.edit(folder, victim, moment));
    const wasWriting = this.strays(folder).length > 0;
    const { host, cut } = await openWindow(await this.host.url);
    try {
      const recording = await check(host);
      await host.listFolder(folder);
      await eventually(async () => assert.deepEqual(this.strays(folder), []));
      return { victim, wasWriting, hadEvents: recording !== undefined && (await hasEvents(host, recording)) };
    } finally {
      await cut();
    }
  }

  end(): Promise<void> {
    return this.host.kill();
  }

  /** Gives the check, which gives the recording. */
  private async edit(folder: string, victim: Victim, { waitMs, isEarly, isAlone }: Moment) {
    const [saved, unsaved] = [join(folder, 'saved.replicode'), join(folder, 'unsaved.replicode')];
    for (const path of [saved, unsaved]) writeFileSync(path, textOf(0));
    let recording: string | undefined;
    let hasRun = false;
    const { host, cut } = await openWindow(await this.host.url, {
      recordingStarted: (path: string) => void (recording = path),
      runProgress: () => void (hasRun = true),
      pathChanged() {},
    });
    await host.openFolder(folder);
    const confirmed = new Map<string, number>();
    const typing = type(host, saved, unsaved, confirmed).catch((error: Error) => error.message);
    const run = host.run(requestFor(CHATTERBOX, FOR_HOURS_MS)).catch(() => undefined);
    await eventually(async () => assert.ok(recording !== undefined && (isEarly || hasRun)));
    await setTimeout(waitMs);
    if (victim === 'host') {
      await this.host.kill();
      this.host = this.startHost();
    } else if (victim === 'run') {
      // Until the run has named its process, or when it does not go alone, all of the host's children go.
      const named = isAlone ? reading(recording!, aboutOf)?.pid : undefined;
      for (const pid of this.host.children()) if (pid === (named ?? pid)) attempt(() => process.kill(pid, 'SIGKILL'));
      assert.equal((await run)?.status, 'crashed');
    }
    await cut();
    assert.match(await typing, /connection was lost|rpc is closed/);
    return async (next: HostApi) => {
      const { drafts } = await next.openFolder(folder);
      for (const path of [saved, unsaved]) {
        const texts = [...drafts.filter((draft) => draft.path === path).map(({ text }) => text), read(path)!];
        const latest = Math.max(...texts.map(editIn));
        assert.ok(latest >= (confirmed.get(path) ?? 0), `${path} is back at edit ${latest} of ${confirmed.get(path)}`);
      }
      return recording;
    };
  }

  /** Its writes take a small part of its time, so the kill follows one of the changes that it makes to the folder. */
  private async promote(folder: string, { changes }: Moment) {
    const child = spawn(process.execPath, [COMMAND, ...PROMOTE], { cwd: folder, stdio: 'ignore' });
    let seen = 0;
    const watcher = watch(folder, () => {
      if (++seen === changes) child.kill('SIGKILL');
    });
    await once(child, 'exit');
    watcher.close();
    return async (next: HostApi) => {
      await next.openFolder(folder);
      for (const name of PROMOTED) {
        const whole = ['before', 'after'].map((stage) => read(join(this.root, stage, name)));
        assert.ok(whole.includes(read(join(folder, name))), `${name} is torn`);
      }
      return existsSync(join(folder, 'run.mprun')) ? join(folder, 'run.mprun') : undefined;
    };
  }

  private strays(folder: string): string[] {
    const drafts = join(this.root, 'state/drafts');
    const names = [...readdirSync(folder), ...(existsSync(drafts) ? readdirSync(drafts) : [])];
    return names.filter((name) => !/\.(replicode|world|json|mprun)$/.test(name));
  }

  private startHost(): HostProcess {
    return new HostProcess(this.served, join(this.root, 'state'));
  }
}

/** Edits two files as a window does, and saves one of them, until the connection is lost. */
async function type(host: HostApi, saved: string, unsaved: string, confirmed: Map<string, number>): Promise<never> {
  const first = (await host.readFile(saved))!.version;
  for (let edit = 1, version = first; ; edit++) {
    const text = textOf(edit);
    await host.keepDraft({ path: unsaved, text, version: first });
    confirmed.set(unsaved, edit);
    await host.keepDraft({ path: saved, text, version });
    confirmed.set(saved, edit);
    version = (await host.saveFile({ path: saved, text, version })) ?? assert.fail('The save was refused.');
    await host.dropDraft(saved);
  }
}

function read(path: string): string | undefined {
  return existsSync(path) ? readFileSync(path, 'utf8') : undefined;
}

function editIn(text: string): number {
  const edit = Number(/\d+/.exec(text)?.[0]);
  assert.ok(text === textOf(edit), `A text is torn: it has ${text.length} characters of edit ${edit}.`);
  return edit;
}

async function hasEvents(host: HostApi, path: string): Promise<boolean> {
  let state = await host.openRecording(path);
  while (state.progress < 1) state = await host.readRecording(state.handle);
  assert.equal(state.warning, null);
  await host.closeRecording(state.handle);
  return state.endSeq > 0;
}
