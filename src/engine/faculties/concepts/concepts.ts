/** In each frame it recognises what it senses, learns from that, states it, and acts for the drive that is uppermost. */
import { minBy } from 'es-toolkit';
import {
  CONCEPTS,
  type ConceptsSettings,
  type ConceptsState,
  type SavedChart,
} from '../../language/faculties/concepts.ts';
import { Frame, rounded, ZERO, type Vector } from '../../terms/space.ts';
import { Atom, Wildcard, type ObjectValue, type Value } from '../../terms/value.ts';
import { BodySenses, numberIn, valueIn, type Sensed } from '../body.ts';
import { claimIn } from '../claim-in.ts';
import type { Faculty, FacultyPart, FacultyPort, Heard } from '../faculty.ts';
import { adoptChart, recogniseChart, saveChart } from './charts.ts';
import { Procedures } from './imitation.ts';
import { Solver } from './means-ends.ts';
import type { Mind } from './mind.ts';
import { EFFECTS, featuresOf, ObjectConcepts } from './objects.ts';
import type { Part } from './part.ts';
import { pictureOf, type ConceptsPicture } from './picture.ts';
import { Places, type Place } from './places.ts';
import { Surroundings } from './surroundings.ts';
import { Watcher } from './watcher.ts';
import { gapTo, onFloor } from './ways.ts';
import { Will } from './will.ts';

const NOTHING_SENSED: Sensed = {
  pose: new Frame(ZERO, 0),
  things: [],
  arm: ZERO,
  held: undefined,
  isBusy: false,
  bumps: [],
  readings: new Map(),
};
const FRAMES_BEFORE_WARNING = 10;
const MOST_CHARTS = 4;
/** A thing is touched if it is this near to the hand, or to the centre of the trunk. */
const TOUCHING = 0.35;

export const concepts: FacultyPart<ConceptsSettings, ConceptsState> = {
  descriptor: CONCEPTS,
  start: (port, settings, saved) => new Concepts(port, settings, saved ?? [[], [], []]),
};

class Concepts implements Faculty<ConceptsState>, Mind {
  readonly random: () => number;
  readonly objects: ObjectConcepts;
  readonly procedures: Procedures;
  readonly surroundings: Surroundings;
  readonly places: Places;
  readonly watcher: Watcher;
  readonly solver = new Solver();
  now = NOTHING_SENSED;
  frames = 0;
  private readonly senses: BodySenses;
  private readonly will: Will;
  /** The saved maps of which it has recognised no place. */
  private elsewhere: readonly SavedChart[];
  /** Where no place reaches, it is in none, and the one that it last came into is kept. */
  private here: Place | undefined;
  private entered: Place | undefined;
  private hasEaten = false;
  /** The motor buffer, and what it has stated of the things in view. Both last for one frame. */
  private readonly commands = new Map<string, readonly [args: readonly Value[], about: Part | undefined]>();
  private readonly stated = new Map<Part, Heard>();

  constructor(
    private readonly port: FacultyPort,
    readonly settings: ConceptsSettings,
    [objects, procedures, charts]: ConceptsState,
  ) {
    const spend = (units: number): void => port.spend(units);
    this.random = port.random;
    this.senses = new BodySenses(port);
    this.objects = new ObjectConcepts(settings, objects, spend);
    this.procedures = new Procedures(settings, this.objects, procedures);
    this.surroundings = new Surroundings(settings.clearance, spend);
    this.places = new Places(settings, this.surroundings, spend);
    this.watcher = new Watcher(this.surroundings);
    this.elsewhere = charts;
    this.will = new Will(port, this);
    // Whoever has asked for it.
    port.on(
      'fact',
      port.make('cmd', new Atom('fid', 'eat'), Wildcard.ONE),
      ({ negated }) => (this.hasEaten ||= !negated),
    );
  }

  frame(): void {
    this.frames++;
    const sensed = this.senses.read();
    if (sensed === undefined) return this.checkBody();
    const [before, { held }] = [this.now, this.surroundings];
    this.now = sensed;
    this.surroundings.update(sensed);
    this.feel(before, held);
    this.recogniseThings();
    this.recogniseDeeds();
    this.recognisePlace();
    this.will.frame();
    this.act();
  }

  save(): ConceptsState {
    const own = this.places.all.length > 0 ? [saveChart(this.surroundings, this.places)] : [];
    const procedures = this.procedures.all.map((procedure) => procedure.save());
    return [this.objects.save(), procedures, [...own, ...this.elsewhere].slice(0, MOST_CHARTS)];
  }

  picture(): ConceptsPicture {
    return pictureOf(this, this.will.reason, this.here);
  }

  stance(): string {
    const { reason } = this.will;
    return reason ? `It was moved by ${reason}, to ${this.solver.stack[0]}.` : 'It knew of nothing to do.';
  }

  command(name: string, args: readonly Value[], about?: Part): void {
    this.commands.set(name, [args, about]);
  }

  reach({ x, y, z }: Vector): void {
    this.command('reach', [this.port.make('vec3', rounded(x), rounded(y), rounded(z))]);
  }

  halt(): void {
    this.commands.clear();
    this.command('move', [0]);
    this.command('turn', [0]);
    this.command('reach', []);
  }

  performed(name: string): void {
    const causes = [this.will.drive, this.now.readings.get('holding')].filter((cause) => cause !== undefined);
    this.state(this.port.labelled('body')!, this.settings.deeds_as, name, 1, causes);
  }

  surveyed(parts: ReadonlySet<Part>, known: Place | undefined): void {
    const { surroundings, places, now } = this;
    for (const chart of this.elsewhere) {
      const axes = recogniseChart(chart, parts);
      if (axes === undefined) continue;
      adoptChart(chart, axes, surroundings, places);
      this.elsewhere = this.elsewhere.filter((other) => other !== chart);
      this.classify(surroundings.parts);
      return places.record(now.pose.origin, parts, this.frames, known ?? places.placeOf(now.pose.origin));
    }
    places.record(now.pose.origin, parts, this.frames, known);
  }

  private checkBody(): void {
    if (this.frames !== FRAMES_BEFORE_WARNING || this.now !== NOTHING_SENSED) return;
    this.port.warn(
      'no-body',
      'concepts senses no body. Start the seed with !load physics.replicode, and give it a world.',
    );
  }

  /** A thing is indexed by what came of eating it, or by the pain of touching it. */
  private feel(before: Sensed, wasHeld: Part | undefined): void {
    const change = (name: string): number =>
      (numberIn(this.now.readings, name) ?? 0) - (numberIn(before.readings, name) ?? 0);
    const eaten = this.hasEaten && !wasHeld?.seen ? wasHeld : undefined;
    this.hasEaten = false;
    const isSated = numberIn(before.readings, 'hunger') === 0;
    const effect = change('pain') > 0 ? 'pain' : change('hunger') < 0 ? 'hunger' : 'nothing';
    const thing = eaten ?? (effect === 'pain' ? this.touched() : undefined);
    if (thing === undefined || (effect === 'nothing' && isSated)) return;
    this.objects.learn(featuresOf(thing), effect);
    this.classify(this.surroundings.parts);
  }

  private touched(): Part | undefined {
    const { pose, arm, bumps, readings } = this.now;
    if (bumps.length === 0 && valueIn(readings, 'touch') !== true) return undefined;
    const point = bumps.length > 0 ? pose.origin : onFloor(pose.worldPlace(arm));
    const gapOf = (part: Part): number => gapTo(part.block(0), point);
    return minBy(
      [...this.surroundings.parts].filter((part) => part.isObstacle && gapOf(part) < TOUCHING),
      gapOf,
    );
  }

  private classify(parts: Iterable<Part>): void {
    for (const part of parts) part.effect = this.objects.recognise(featuresOf(part), EFFECTS);
  }

  private recogniseThings(): void {
    const { inView } = this.surroundings;
    this.classify(inView);
    this.stated.clear();
    for (const part of inView) {
      const { effect, seen } = part;
      if (effect === undefined || seen === undefined) continue;
      const value = effect.concept.goal === 'nothing' ? null : (this.port.labelled(effect.concept.goal) ?? null);
      const looks = ['shape', 'size', 'color'].flatMap((name) => seen.readings.get(name) ?? []);
      const fact = this.state(seen.slot, this.settings.things_as, value, effect.degree, looks);
      if (fact) this.stated.set(part, fact);
    }
  }

  private recogniseDeeds(): void {
    const shown = this.watcher.update();
    const [procedure, degree = 0] = (shown && this.procedures.study(shown)) ?? [];
    const seen = shown?.actor.seen;
    if (procedure && seen)
      this.state(seen.slot, this.settings.deeds_as, procedure.name, degree, [seen.readings.get('arm')!]);
  }

  private recognisePlace(): void {
    const { places, now, port } = this;
    const here = places.placeOf(now.pose.origin);
    this.here = here;
    if (here === undefined || here === this.entered) return;
    this.entered = here;
    this.state(port.labelled('body')!, this.settings.places_as, places.all.indexOf(here) + 1, 1, [
      now.readings.get('moved')!,
    ]);
  }

  private state(
    thing: Value,
    attribute: ObjectValue | null,
    value: Value,
    degree: number,
    causes: readonly Heard[],
  ): Heard | undefined {
    if (attribute === null) return undefined;
    const { port } = this;
    return port.assert(claimIn(port, 0, port.make('mk.val', thing, attribute, value), rounded(degree)), causes);
  }

  private act(): void {
    const { port, will } = this;
    for (const [name, [args, about]] of this.commands) {
      const ground = about && (this.stated.get(about) ?? about.seen?.readings.get('place'));
      const causes = [will.drive, ground].filter((cause) => cause !== undefined);
      port.command(port.make('cmd', new Atom('fid', name), args), causes);
    }
    this.commands.clear();
  }
}
