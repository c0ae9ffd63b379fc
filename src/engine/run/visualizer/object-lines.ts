/** The lines of runtime_out.txt that an object calls for by itself, as it gets its number. */
import { MemoryObject } from '../../executive/object.ts';
import type { View } from '../../executive/view.ts';
import { Belief } from '../../reasoning/belief.ts';
import { Goal } from '../../reasoning/goal.ts';
import { Model, Rating } from '../../reasoning/model.ts';
import { PredictionOutcome } from '../../reasoning/prediction.ts';
import { printTimestamp } from '../../terms/time.ts';
import { Expression, hasRole, membersOf, partsOf, type Value } from '../../terms/value.ts';
import type { DetailNumbers } from '../detail-numbers.ts';
import { Level, line, printRate, type Line } from './line.ts';

export function objectLine(object: MemoryObject, view: View | undefined, details: DetailNumbers): Line | undefined {
  const { note, cls } = object;
  if (cls.isSchema) return schemaLine('->', object, object.number);
  if (note instanceof Belief) return beliefLine(object, note, details);
  if (note instanceof PredictionOutcome) return predictionOutcomeLine(object, note);
  if (note instanceof Model) return reductionLine(object, note);
  if (note !== undefined) return goalOutcomeLine(object, note);
  return view && deviceLine(object, view);
}

/** A controller goes by the number of its state or model. */
export function schemaLine(how: 'load' | '->', schema: Expression, number: number | undefined): Line | undefined {
  const level = how === 'load' || hasRole(schema, 'mdl') ? Level.MODEL_OUTPUT : Level.STATE_OUTPUT;
  if (schema.cls.role === 'cst') return line(level)`${how} cst ${number}, CSTController(${number})`;
  const [strength, count, rate] = [Rating.STRENGTH, Rating.COUNT, Rating.SUCCESS_RATE].map((at) =>
    ratingOf(schema, at),
  );
  const rating = `strength:${printRate(strength ?? 0)} cnt:${Math.trunc(count ?? 0)} sr:${printRate(rate ?? 0)}`;
  return how === 'load'
    ? line(level)`load mdl ${number}, MDLController(${number}) ${rating}`
    : line(level)`-> mdl ${number} ${rating}, MDLController(${number})`;
}

export function ratingOf({ members }: Expression, at: number): number {
  const rating = members[at];
  return typeof rating === 'number' ? Math.max(0, rating) : 0;
}

function beliefLine(object: MemoryObject, belief: Belief, details: DetailNumbers): Line | undefined {
  const { source, footing, from } = belief;
  if (source === 'state-matched') return instanceLine(object, belief, details);
  // A real step is told by its `mk.rdx`.
  if (footing !== 'simulated' || source === 'step') return undefined;
  const [input, entry] = from;
  const what = source === 'model-fired' ? ' fact imdl' : '';
  const rest = what + usingRequirement(entry, details);
  return line(
    Level.MODEL_OUTPUT,
  )`mdl ${belief.by?.object}: fact ${objectOf(input)} pred -> fact ${object} simulated pred${rest}`;
}

/** A real entry has no number, and is in the dump only as the product of its `mk.rdx`. */
export function usingRequirement(entry: Belief | undefined, details: DetailNumbers): string {
  const { object, marker } = entry?.original ?? entry ?? {};
  return object && (object.number ?? marker?.number) !== undefined ? `, using req (${details.of(object)})` : '';
}

function instanceLine(object: MemoryObject, { by, footing, from }: Belief, details: DetailNumbers): Line | undefined {
  const numbers = from.map((member) => objectOf(member)?.number);
  if (!numbers.every((number) => number !== undefined)) return undefined;
  const [state, members] = [by?.object, ` ${numbers.join(' ')}`];
  const say = line(Level.STATE_OUTPUT);
  if (footing === 'real') return say`fact ${object} icst[${state}][${members}]`;
  if (footing === 'simulated') {
    const last = numbers.reduce((a, b) => Math.max(a, b));
    return say`cst ${state}: fact ${last} -> fact ${object} simulated pred fact icst [${members}]`;
  }
  const [target] = partsOf(object.members[0]);
  const detail = target instanceof Expression ? details.of(target) : undefined;
  return say`fact ${object} pred fact (${detail}) icst[${state}][${members}]`;
}

function reductionLine(marker: MemoryObject, model: Model): Line | undefined {
  const [input, product] = [marker.members[1], marker.members[2]].map((set) => inMemory(membersOf(set)[0]));
  if (input === undefined || product === undefined) return undefined;
  const step = product.note instanceof Goal ? 'abduce' : model.isRequirement ? 'predict imdl' : 'predict';
  return line(Level.MODEL_OUTPUT)`mdl ${model.object} ${step} -> mk.rdx ${marker}`;
}

function predictionOutcomeLine(outcome: MemoryObject, { success }: PredictionOutcome): Line | undefined {
  const [prediction, evidence] = partsOf(outcome.members[0]).map(inMemory);
  const say = line(Level.PREDICTION_MONITOR);
  return success
    ? say`fact ${evidence} -> fact ${outcome} success fact ${prediction} pred`
    : say`|fact ${outcome} fact ${prediction} pred failure`;
}

function goalOutcomeLine(outcome: MemoryObject, note: object): Line | undefined {
  const isOfRoot = 'of' in note && note.of === 'goal' && 'by' in note && isTopLevel(note.by);
  if (!isOfRoot || outcome.cls.role !== 'fact') return undefined;
  const root = inMemory(partsOf(outcome.members[0])[0]);
  return line(Level.GOAL_MONITOR)`fact ${outcome}: ${root} goal success (TopLevel)`;
}

/** What a program injects has its group for an origin. What comes from outside has none. */
function deviceLine(fact: MemoryObject, { origin, injector, ijtUs }: View): Line | undefined {
  const [payload] = fact.members;
  if (origin !== null || !fact.cls.isFact) return undefined;
  if (injector && hasRole(payload, 'cmd')) return line(Level.DEVICE)`I/O device eject ${fact}`;
  if (!hasRole(payload, 'mk.val')) return undefined;
  return line(Level.DEVICE)`I/O device inject ${fact}, ijt ${printTimestamp(ijtUs)}`;
}

function isTopLevel(schema: unknown): boolean {
  return schema instanceof Model && schema.kind === 'top-level';
}

function objectOf(belief: Belief | undefined): MemoryObject | undefined {
  return (belief?.original ?? belief)?.object;
}

function inMemory(value: Value | undefined): MemoryObject | undefined {
  return value instanceof MemoryObject ? value : undefined;
}
