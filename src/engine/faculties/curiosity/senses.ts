/** Follows the readings from frame to frame: which changed, which of those surprised, and which change by themselves. */
import { isOver, type Claim } from '../../terms/claim.ts';
import { Wildcard } from '../../terms/value.ts';
import type { FacultyPort } from '../faculty.ts';
import { readingOf, Scene, type Reading } from './scene.ts';

/** The names of readings. Restless ones are left out. */
export interface News {
  readonly changed: readonly string[];
  /** They changed with no prediction, or a prediction of them failed. */
  readonly surprising: readonly string[];
}

/** A reading is restless from its second surprise within some 15 frames at rest. One alone may be a disturbance. */
const UNREST = { gain: 0.05, restless: 0.07, forgotten: 0.001, loaded: 0.5 };

export class Senses {
  /** Without the restless readings. */
  scene: Scene;
  /** The readings that have been seen to change. */
  readonly changeable = new Set<string>();
  private readonly latest = new Map<string, Reading>();
  private previous: Scene | undefined;
  private readonly unrest: Map<string, number>;
  private predictions: [string, Claim][] = [];
  private readonly refuted = new Set<string>();

  constructor(
    private readonly port: FacultyPort,
    restless: readonly string[],
  ) {
    this.scene = new Scene(new Map(), port.tolerance);
    this.unrest = new Map(restless.map((name) => [name, UNREST.loaded]));
    const any = port.make('mk.val', Wildcard.ONE, Wildcard.ONE, Wildcard.ONE);
    port.on('fact', any, (fact) => {
      const reading = fact.negated ? undefined : readingOf(fact.payload, fact);
      if (reading) this.latest.set(reading.name, reading);
    });
    port.on('prediction', any, (claim) => this.predictions.push([readingOf(claim.payload).name, claim]));
    port.onOutcome(any, ({ of, success, payload }) => {
      if (of === 'prediction' && !success) this.refuted.add(readingOf(payload).name);
    });
  }

  get restless(): string[] {
    return [...this.unrest.keys()].filter((name) => this.isRestless(name));
  }

  /** Once in a frame. `isAtRest` says that no command is to account for what has happened. */
  look(isAtRest: boolean): News {
    const { nowUs, tolerance } = this.port;
    for (const [name, { fact }] of this.latest) if (fact && isOver(fact, nowUs)) this.latest.delete(name);
    const readings = [...this.latest.values()];
    const changed = readings.filter((reading) => this.previous?.has(reading) === false).map(({ name }) => name);
    this.predictions = this.predictions.filter(([, claim]) => !isOver(claim, nowUs));
    const predicted = new Set(this.predictions.flatMap(([name, { afterUs }]) => (afterUs <= nowUs ? name : [])));
    const surprising = [...new Set([...changed.filter((name) => !predicted.has(name)), ...this.refuted])];
    this.refuted.clear();
    if (isAtRest) this.noteUnrest(surprising);
    const isSteady = (name: string): boolean => !this.isRestless(name);
    this.previous = new Scene(new Map(this.latest), tolerance);
    this.scene = new Scene(new Map([...this.latest].filter(([name]) => isSteady(name))), tolerance);
    for (const name of changed) this.changeable.add(name);
    return { changed: changed.filter(isSteady), surprising: surprising.filter(isSteady) };
  }

  private isRestless(name: string): boolean {
    return (this.unrest.get(name) ?? 0) > UNREST.restless;
  }

  private noteUnrest(surprising: readonly string[]): void {
    for (const [name, level] of this.unrest) {
      if (level < UNREST.forgotten) this.unrest.delete(name);
      else this.unrest.set(name, level * (1 - UNREST.gain));
    }
    for (const name of surprising) this.unrest.set(name, (this.unrest.get(name) ?? 0) + UNREST.gain);
  }
}
