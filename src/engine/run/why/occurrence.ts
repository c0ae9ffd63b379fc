/** Which events a user means by a name. */
import { deviceFunctionsOf } from '../../language/device-functions.ts';
import type { Program } from '../../language/program.ts';
import { didYouMean } from '../../language/spelling.ts';
import { quote, untagged } from '../../language/wording.ts';
import { isProgram, type ObjectId, type ObjectValue } from '../../terms/value.ts';
import type { TraceEvent } from '../../trace/event.ts';
import { factParts, membersIn, timeWords } from '../../trace/fact-words.ts';
import { originalOf } from './causes.ts';
import { labelsOf, unlabelled, type Labels } from './wording.ts';

/** Is given every event of a run, in order. */
type IsOccurrence = (event: TraceEvent) => boolean;

const MOST_EXAMPLES = 8;

/**
 * Finds the first occurrence of a name, or with a time the last one up to then.
 *
 * The name is the label of a drive's entity, a state, a model or a program; a command's name and any of its first
 * arguments; or an object, then perhaps an attribute and a value.
 */
export class Lookout {
  found: TraceEvent | undefined;
  /** What to tell the user if nothing is found, in case the Masterplan has no such name. */
  readonly doubt: string | undefined;
  /** Whatever is learned or made during a run has an underscore in its name. */
  private readonly isHopeless: boolean;
  private readonly isOccurrence: IsOccurrence;

  constructor(
    name: string,
    program: Program,
    private readonly atUs: number | undefined,
  ) {
    const words = membersIn(`(${name})`);
    const labels = labelsOf(program);
    const known = new Set([...labels.keys(), ...deviceFunctionsOf(program)].filter((label) => label !== undefined));
    const [first = ''] = words;
    const unknown = [first, ...(labels.has(first) ? words.slice(1, 2) : [])].find((word) => !known.has(word));
    const advice = unknown === undefined ? undefined : didYouMean(unknown, known) || examplesFrom(program);
    this.doubt = unknown === undefined ? undefined : `Nothing is named ${quote(unknown)}.${advice}`;
    this.isHopeless = unknown !== undefined && !unknown.includes('_');
    const object = words.length === 1 ? labels.get(first) : undefined;
    const tests =
      object && isActor(object)
        ? [actsOf(actorsFor(object, program), first, true)]
        : [pursuitOf(object?.id), actsOf(new Set(), name, known.has(name)), factsOn(words, labels, program)];
    this.isOccurrence = (event) => tests.some((test) => test(event));
  }

  /** @returns whether a later event could still be the one */
  add(event: TraceEvent): boolean {
    if (this.isHopeless || (this.atUs === undefined ? this.found !== undefined : event.atUs > this.atUs)) return false;
    if (this.isOccurrence(event)) this.found = event;
    return true;
  }
}

/** What to say of a known name that the lookout did not find. */
export function absenceOf(name: string, atUs: number | undefined, endUs: number): string {
  const never = atUs === undefined ? 'never happened in a run of' : 'had not happened by';
  return `${quote(name)} ${never} ${timeWords(atUs ?? endUs)}.`;
}

/** A copy counts only for an axiom, which has no event of its own. */
function factsOn(words: readonly string[], labels: Labels, program: Program): IsOccurrence {
  return (event) => {
    const fact = event.kind === 'injected' || event.kind === 'assumed' ? event.fact : undefined;
    const original = originalOf(event, program);
    if (fact === undefined || fact.negated || (original !== undefined && !program.definitions[original])) return false;
    const said = wordsOf(unlabelled(fact, labels).payload);
    return fact.payload === words.join(' ') || words.every((word, i) => word === said[i]);
  };
}

function isActor(object: ObjectValue): boolean {
  return object.cls.hasActivation || isProgram(object);
}

/** A program acts through its instances. */
function actorsFor(actor: ObjectValue, { definitions }: Program): Set<ObjectId> {
  const instances = definitions.filter(({ object }) => object.cls.role === 'ipgm' && object.members[0] === actor);
  return new Set([actor.id, ...instances.map(({ object }) => object.id)]);
}

/** What an actor really did: not in a simulation, and not in silence. The run may add to `ids`. */
function actsOf(ids: Set<ObjectId>, name: string, isLabel: boolean): IsOccurrence {
  const isMeant = (learned: string): boolean => learned === name || (!isLabel && untagged(learned) === name);
  return (event) => {
    if (event.kind === 'learned' && isMeant(event.name)) ids.add(event.model);
    if (event.kind === 'injected' && event.text.startsWith(`(ipgm ${name} `)) ids.add(event.object);
    if (event.kind === 'learned') return ids.has(event.model);
    if (!('by' in event) || event.by === undefined || !ids.has(event.by)) return false;
    if (event.kind === 'injected') return (event.from ?? []).length > 0 || event.fact !== undefined;
    if (event.kind === 'predicted' && event.silent) return false;
    if (event.kind === 'state-matched') return event.footing === 'real';
    if ('footing' in event) return event.footing !== 'simulated' && event.kind !== 'model-fired';
    return event.kind === 'program-fired' || event.kind === 'decided' || event.kind === 'outcome';
  };
}

/** What was decided for a drive, and how it ended. */
function pursuitOf(entity: ObjectId | undefined): IsOccurrence {
  const models = new Set<ObjectId | undefined>();
  const raisings = new Set<ObjectId>();
  return (event) => {
    if (event.kind === 'drive-raised' && event.entity === entity) {
      if (event.byFaculty) raisings.add(event.drive.id);
      else models.add(event.by);
    }
    if (event.kind === 'decided') return models.has(event.by) && event.result !== 'lapsed';
    return event.kind === 'outcome' && event.of === 'drive' && (models.has(event.by) || raisings.has(event.fact.id));
  };
}

export function wordsOf(payload: string): readonly string[] {
  const parts = factParts({ payload });
  if (parts.kind === 'value') return [parts.object, parts.attribute, parts.value];
  return parts.kind === 'command' ? [parts.name, ...parts.args] : [];
}

function examplesFrom({ definitions }: Program): string {
  const actors = definitions.map(({ object }) => object).filter(isActor);
  const schemas = actors.filter(({ cls }) => cls.isSchema);
  const labels = (schemas.length > 0 ? schemas : actors).flatMap(({ label }) => label ?? []);
  return labels.length === 0 ? '' : ` Among the names are ${labels.slice(-MOST_EXAMPLES).map(quote).join(', ')}.`;
}
