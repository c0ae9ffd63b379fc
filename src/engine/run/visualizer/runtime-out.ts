/**
 * Writes OpenAERA's `runtime_out.txt` while a run goes on, in the forms that the AERA Visualizer reads.
 *
 * Invariants: it changes nothing in the run, and holds on to little more than what is alive. Every number in a line is
 * that of an entry in the same run's full dump, if that is given `details`. Guarded by test/export/visualizer.test.ts.
 */
import type { MemoryObject } from '../../executive/object.ts';
import { Sync, type Injector, type View } from '../../executive/view.ts';
import type { Program } from '../../language/program.ts';
import { Belief } from '../../reasoning/belief.ts';
import { Rating } from '../../reasoning/model.ts';
import { printTimestamp } from '../../terms/time.ts';
import { hasRole, type ObjectId, type ObjectValue } from '../../terms/value.ts';
import type { EventOf, TraceEvent } from '../../trace/event.ts';
import type { RunOptions } from '../contract.ts';
import { DetailNumbers } from '../detail-numbers.ts';
import { Level, line, printRate, type Line } from './line.ts';
import { objectLine, ratingOf, schemaLine, usingRequirement } from './object-lines.ts';

const FATES = { deleted: 'deleted', 'phased-out': 'phased out', 'phased-in': 'phased in' } as const;

export class RuntimeOut {
  readonly details = new DetailNumbers();
  /** The facts, states and models that an event may yet name. */
  private readonly objects = new Map<ObjectId, MemoryObject>();
  private sweepSize = 0;
  private readonly strengths = new Map<ObjectId, number>();
  /** The goal behind each command that a simulation of this instant has tried first. */
  private readonly openings = new Map<string, ObjectId | undefined>();
  /** A simulated goal or command has its event just before it has its number. */
  private announced: EventOf<'subgoal' | 'step'> | undefined;
  /** The auto-focus passes an input to several groups, with one injector. */
  private lastInjector: Injector | undefined;
  private nowUs = 0;
  private stamp = `${printTimestamp(0)} `;

  /** `levels` is the mask of `trace_levels`. */
  constructor(
    private readonly program: Program,
    private readonly levels: number,
    private readonly write: (text: string) => void,
  ) {
    for (const { object, views } of program.definitions) {
      if (object.cls.isSchema && views.length > 0) this.emit(schemaLine('load', object, object.id), '');
      this.noteStrength(object);
    }
  }

  /** The options for the run. Their own listeners still hear everything. */
  listening(options: RunOptions): RunOptions {
    return {
      ...options,
      onEvent: (event) => {
        this.moveTo(event.atUs);
        this.hear(event);
        options.onEvent?.(event);
      },
      onObject: (object, view, atUs) => {
        this.moveTo(atUs);
        this.see(object, view);
        options.onObject?.(object, view, atUs);
      },
    };
  }

  private hear(event: TraceEvent): void {
    const { kind } = event;
    if (kind === 'subgoal' || kind === 'step') this.announced = event;
    else if (kind === 'branch-opened') this.openings.set(commandKey(event), event.from[0]);
    else if (kind === 'rated') this.rate(event);
    else if (kind === 'drive-raised' && event.confidence > event.threshold) this.emit(this.driveLine(event));
    else if (kind === 'deleted' || kind === 'phased-in' || kind === 'phased-out') {
      const isModel = hasRole(this.objectOf(event.model), 'mdl');
      if (isModel) this.emit(line(Level.RATING)`mdl ${this.numberOf(event.model)} ${FATES[kind]}`);
    }
  }

  private see(object: MemoryObject, view: View | undefined): void {
    if (object.views.length === 0) {
      if (view && (object.cls.isFact || object.cls.isSchema)) this.objects.set(object.id, object);
      this.noteStrength(object);
      this.emit(this.simulationLine(object) ?? objectLine(object, view, this.details));
    }
    if (view?.injector === undefined || view.injector === this.lastInjector) return;
    this.lastInjector = view.injector;
    this.emit(this.focusLine(view, view.injector));
  }

  private noteStrength(object: ObjectValue): void {
    if (object.cls.role === 'mdl') this.strengths.set(object.id, ratingOf(object, Rating.STRENGTH));
  }

  private rate({ model, strength, cnt, sr }: EventOf<'rated'>): void {
    const [say, number] = [line(Level.RATING), this.numberOf(model)];
    if (strength !== this.strengths.get(model)) this.emit(say`mdl ${number} strength:${printRate(strength)}`);
    this.strengths.set(model, strength);
    this.emit(say`mdl ${number} cnt:${Math.trunc(cnt)} sr:${printRate(sr)}`);
  }

  private driveLine({ from: [drive = -1] }: EventOf<'drive-raised'>): Line | undefined {
    const ijt = printTimestamp(this.objects.get(drive)?.views[0]?.ijtUs ?? this.nowUs);
    return line(Level.MODEL_INPUT)`-> drive ${this.numberOf(drive)}, ijt ${ijt}`;
  }

  private simulationLine(object: MemoryObject): Line | undefined {
    const { announced } = this;
    if (announced?.fact.id !== object.id || announced.footing !== 'simulated') return undefined;
    const by = this.numberOf(announced.by);
    if (announced.kind === 'subgoal') {
      const [role, parent] = [this.objectOf(announced.by)?.cls.role, this.numberOf(announced.from[0])];
      const level = role === 'cst' ? Level.STATE_OUTPUT : Level.MODEL_OUTPUT;
      return line(level)`${role} ${by}: fact ${parent} super_goal -> fact ${object} simulated goal`;
    }
    const say = line(Level.MODEL_OUTPUT);
    const [entry] = object.note instanceof Belief ? object.note.from : [];
    const using = usingRequirement(entry, this.details);
    const goal = this.numberOf(this.openings.get(commandKey(announced)));
    // A later command of a plan follows from what enabled its model.
    if (goal === undefined) return say`mdl ${by}: fact ${entry?.object} pred -> fact ${object} simulated pred`;
    const [detail, ijt] = [this.details.of(object), printTimestamp(this.nowUs)];
    return say`mdl ${by}: fact ${goal} super_goal -> fact (${detail}) simulated pred start${using}, ijt ${ijt}`;
  }

  /** The mode is that of the input, as far as its copy tells. */
  private focusLine({ object, sync }: View, { by, from: [input] }: Injector): Line | undefined {
    if (!hasRole(this.objectOf(by), 'icpp_pgm') || hasRole(object.members[0], 'perf')) return undefined;
    const once = input === object.id ? 'ONCE' : 'HOLD';
    const mode = sync === Sync.ONCE ? once : sync === Sync.PERIODIC ? 'PERIODIC' : 'AXIOM';
    return line(Level.AUTO_FOCUS)`A/F -> ${this.numberOf(input)}|${object} (${mode})`;
  }

  private objectOf(id: ObjectId): ObjectValue | undefined {
    return this.program.definitions[id]?.object ?? this.objects.get(id);
  }

  /** A definition's number is its id. */
  private numberOf(id: ObjectId | undefined): number | undefined {
    return id === undefined || id < this.program.definitions.length ? id : this.objects.get(id)?.number;
  }

  /** The dead are still named in the instant of their death. They are swept whenever the objects have doubled. */
  private moveTo(atUs: number): void {
    if (atUs === this.nowUs) return;
    this.nowUs = atUs;
    this.stamp = `${printTimestamp(atUs)} `;
    this.openings.clear();
    if (this.objects.size < this.sweepSize) return;
    for (const { id, dead } of this.objects.values()) if (dead && this.objects.delete(id)) this.strengths.delete(id);
    this.sweepSize = 2 * this.objects.size;
  }

  private emit(said: Line | undefined, stamp: string = this.stamp): void {
    if (said && (this.levels >> said.level) & 1) this.write(`${stamp}${said.text}\n`);
  }
}

function commandKey({ by, fact }: EventOf<'branch-opened' | 'step' | 'subgoal'>): string {
  return `${by} ${fact.afterUs} ${fact.payload}`;
}
