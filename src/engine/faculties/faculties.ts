/**
 * Runs the faculties that a Masterplan defines.
 *
 * Invariant: what a faculty does, and the work that it is charged, is the same whether or not it is pictured.
 * Guarded by faculties.test.ts.
 */
import fnv1a from '@sindresorhus/fnv1a';
import { isEqual } from 'es-toolkit';
import type { Controller } from '../executive/controller.ts';
import type { Executive } from '../executive/executive.ts';
import type { MemoryObject } from '../executive/object.ts';
import type { View } from '../executive/view.ts';
import { ownerOfState, readSettings } from '../language/faculties/descriptor.ts';
import type { Program } from '../language/program.ts';
import type { Reasoning } from '../reasoning/reasoning.ts';
import type { Expression, ObjectId, Value } from '../terms/value.ts';
import type { Picture } from '../trace/picture.ts';
import type { Faculty, FacultyPart } from './faculty.ts';
import { FacultyLink } from './link.ts';

const FRAMES_PER_PICTURE = 2;

export class Faculties {
  private readonly started = new Map<Expression, Faculty>();
  /** The last that the sources give for each. */
  private readonly loaded = new Map<Expression, Value>();

  /** `streamOf` gives other random numbers for each key. */
  constructor(
    private readonly program: Program,
    private readonly executive: Executive,
    private readonly reasoning: Reasoning,
    private readonly parts: readonly FacultyPart[],
    private readonly streamOf: (key: number) => () => number,
  ) {
    for (const definition of executive.objects.definitions) {
      const owner = ownerOfState(definition);
      if (owner) this.loaded.set(owner, definition.members[2] ?? null);
    }
  }

  /** Of those that the sources began with. One that has not run passes on what it was given. */
  states(): [MemoryObject, Value][] {
    return this.executive.objects.definitions.flatMap((owner): [MemoryObject, Value][] => {
      const state = this.stateOf(owner);
      return state === undefined ? [] : [[owner, state]];
    });
  }

  stanceOf(id: ObjectId): string | undefined {
    const owner = this.executive.objects.definitions.find((each) => each.id === id);
    return owner && this.started.get(owner)?.stance?.();
  }

  /** After an edit, it goes on from what it has learned. */
  start(view: View): Controller | undefined {
    const { object, host } = view;
    const part = this.parts.find(({ descriptor }) => descriptor.name === object.members[0]);
    if (part === undefined) return undefined;
    const { descriptor } = part;
    const random = this.streamOf(Number(fnv1a(object.name, { size: 32 })));
    const link = new FacultyLink(this.reasoning.reasonerOf(host), view, this.program.classes, random);
    const state = this.stateOf(object);
    const saved = state === undefined ? undefined : descriptor.state.read(state);
    const faculty = part.start(link, readSettings(descriptor, object.members[1]), saved);
    this.started.set(object, faculty);
    return new FacultyController(this.executive, view, descriptor.name, link, faculty);
  }

  private stateOf(owner: MemoryObject): Value | undefined {
    return this.started.get(owner)?.save() ?? this.loaded.get(owner);
  }
}

class FacultyController implements Controller {
  readonly order: number;
  readonly subject: MemoryObject;
  /** It starts with what comes next. */
  readonly outlines = [];
  /** Counts its naps, so that the timer of an earlier waking does nothing. */
  private naps = 0;
  private frames = 0;
  private shown: Picture | undefined;

  constructor(
    private readonly executive: Executive,
    view: View,
    private readonly name: string,
    private readonly link: FacultyLink,
    private readonly faculty: Faculty,
  ) {
    ({ order: this.order, object: this.subject } = view);
  }

  reduce(): void {}

  wake(): void {
    this.link.hearing.wake();
    this.scheduleFrame(this.naps);
  }

  sleep(): void {
    this.link.hearing.sleep();
    this.naps++;
  }

  end(): void {
    this.sleep();
  }

  retire(): void {
    this.sleep();
  }

  private scheduleFrame(naps: number): void {
    const { scheduler, deviceLink, nowUs } = this.executive;
    const { frameUs } = scheduler;
    // The readings of a frame come after the events of its first instant.
    const offsetUs = Math.max(1, deviceLink.commandOffsetUs);
    const dueUs = (Math.floor((nowUs - offsetUs) / frameUs) + 1) * frameUs + offsetUs;
    const work = (): void => {
      if (naps !== this.naps) return;
      this.faculty.frame?.();
      if (this.frames++ % FRAMES_PER_PICTURE === 0) this.show();
      this.scheduleFrame(naps);
    };
    scheduler.schedule(dueUs, work, this.subject);
  }

  private show(): void {
    const { reporter, meter } = this.executive;
    if (reporter.trace === undefined) return;
    const picture = meter.forShow(() => this.faculty.picture());
    if (isEqual(picture, this.shown)) return;
    this.shown = picture;
    reporter.trace({ kind: 'pictured', by: this.subject.id, faculty: this.name, picture });
  }
}
