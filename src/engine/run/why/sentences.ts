/** Says one event or definition in a sentence. */
import { counted } from '../../language/wording.ts';
import { claimOf } from '../../terms/claim.ts';
import { printExpression, printValue } from '../../terms/print.ts';
import { printTimestamp } from '../../terms/time.ts';
import type { ObjectValue } from '../../terms/value.ts';
import type { DeletionReason, EventOf, Extractor, FactData, TraceEvent } from '../../trace/event.ts';
import { factParts, membersIn, statementIn, timeWords, type Statement } from '../../trace/fact-words.ts';
import { decisionSentence } from './decisions.ts';
import type { Origin, Step, StepKind } from './explanation.ts';
import { extentWords, rounded, type Wording } from './wording.ts';

export type Saying = Pick<Step, 'kind' | 'sentence' | 'replicode' | 'hasFailed'>;

const LEARNED_FROM: Readonly<Record<Extractor, string>> = {
  CTPX: 'a change that nothing predicted',
  PTPX: 'a prediction that failed',
  GTPX: 'a goal that was met unexpectedly',
  XPX: 'events that came together',
  LPX: 'many frames that follow one law',
};

export const WHY_DELETED: Readonly<Record<DeletionReason, string>> = {
  failed: 'it failed too often',
  idle: 'it went unused',
  orphaned: 'no requirement fills its template',
  'depends-on-deleted': 'what it rests on was deleted',
  'view-ended': 'its view ended',
  revised: 'a better rule took its place',
};

const SOURCES: Readonly<Partial<Record<Origin, string>>> = {
  device: 'The device',
  hand: 'A change by hand',
  executive: 'The executive',
};

const KINDS_OF_CLASSES: ReadonlyMap<string | undefined, StepKind> = new Map([
  ['mdl', 'model'],
  ['cst', 'state'],
  ['pgm', 'program'],
  ['|pgm', 'program'],
  ['ipgm', 'program'],
]);

export function sayDefinition(object: ObjectValue, words: Wording): Saying {
  const replicode = printExpression(object, { brief: true });
  const kind = KINDS_OF_CLASSES.get(object.cls.name);
  if (kind) return { kind, sentence: `The Masterplan defines ${words.named(object.id).name}.`, replicode };
  const claim = claimOf(object);
  const stated = claim
    ? { negated: claim.negated, payload: printValue(claim.payload, { brief: true }) }
    : valueIn(replicode);
  const what = stated ? `states that ${words.fact(stated)}` : `defines ${object.label ?? replicode}`;
  return { kind: 'fact', sentence: `The Masterplan ${what}.`, replicode };
}

/** `who` is the name of the actor, if there is one. */
export function sayEvent(event: TraceEvent, who: string, origin: Origin | undefined, words: Wording): Saying {
  if ('footing' in event) return { ...sayDerivation(event, who, words), replicode: replicodeOf(event.fact) };
  switch (event.kind) {
    case 'injected':
      return { ...sayInjection(event, (origin && SOURCES[origin]) ?? who, words), replicode: event.text };
    case 'outcome':
      return { ...sayOutcome(event, who, words), replicode: replicodeOf(event.fact) };
    case 'decided': {
      const saying = say('decision', decisionSentence(event, who, words), event.result === 'no-plan');
      return { ...saying, replicode: replicodeOf(event.goal) };
    }
    case 'drive-raised':
      return sayRaising(event, who, words);
    case 'drive-assessed':
      return say('drive', `${who} worked out that the drive asks for ${words.fact(event.target, 'be')}`);
    case 'program-fired':
      return say('program', event.from.length > 0 ? `${who} fired` : `${who} fired, needing no input`);
    case 'program-failed':
      return say('program', `${who} failed: ${event.reason}`, true);
    case 'command-refused':
      return say('command', `${who} sent ${words.title(statementIn(event.command))}, but no device took it`, true);
    case 'learned':
      return {
        ...say(kindOfText(event.text), `${who} was learned from ${LEARNED_FROM[event.extractor]}`),
        replicode: event.text,
      };
    case 'rejected':
      return say('model', `Nothing was learned from ${LEARNED_FROM[event.extractor]} (${event.reason})`, true);
    case 'rated':
      return say('model', `${who} has a success rate of ${rounded(event.sr)} after ${counted(event.cnt, 'outcome')}`);
    case 'phased-in':
    case 'phased-out':
      return say('model', `${who} was ${event.kind.replace('-', ' ')}`);
    case 'deleted':
      return say('model', `${who} was deleted: ${WHY_DELETED[event.reason]}`, true);
    case 'probe':
      return say('program', `A probe printed "${event.text}"`);
    case 'device':
    case 'problem':
      return say('program', event.message, true);
    case 'sampled':
      return say('fact', `The agent used ${Math.round(100 * event.load)}% of its capacity`);
    case 'countermeasure': {
      const actors = {
        settings: 'The settings',
        hand: 'A change by hand',
        program: who,
        controller: 'The meta-controller',
      };
      return say('fact', `${actors[event.source]} set the countermeasure "${event.name}" to level ${event.level}`);
    }
    case 'drive-shed':
      return say(
        'drive',
        `${who} put the drive aside under load, for its priority of ${rounded(event.priority)}`,
        true,
      );
    case 'changed':
      return say('fact', 'The run was changed by hand');
    default:
      // What is left tells of a happening that another event stands for, unless the trace has lost that one.
      return say('fact', `The trace has only a "${event.kind}" event of this`);
  }
}

function say(kind: StepKind, sentence: string, hasFailed: boolean = false): Saying {
  return { kind, sentence: sentence.endsWith('.') ? sentence : `${sentence}.`, ...(hasFailed && { hasFailed }) };
}

function sayDerivation(event: Extract<TraceEvent, { footing: string }>, who: string, words: Wording): Saying {
  const { fact, footing } = event;
  const isImagined = footing === 'simulated';
  const [title, extent] = [words.title({ ...fact, negated: false }), extentWords(fact)];
  const wanted = `${words.fact(fact, 'be')} by ${timeWords(fact.beforeUs)}`;
  switch (event.kind) {
    case 'state-matched':
      return say(
        'state',
        `${title} ${{ real: 'held', predicted: 'was to hold', simulated: 'would hold' }[footing]} ${extent}`,
      );
    case 'predicted': {
      const verb = isImagined ? 'would predict' : event.silent ? 'predicted in silence' : 'predicted';
      return say('prediction', `${who} ${verb} that ${words.fact(fact)} ${extent}`);
    }
    case 'model-fired':
      return say('model', `${title} ${isImagined ? 'would fire' : 'fired'}`);
    case 'assumed':
      return say('fact', `${who} assumed that ${words.fact(fact)} ${extent}`);
    case 'required': {
      const verbs = fact.negated ? ['blocked', 'would block'] : ['enabled', 'would enable'];
      return say('requirement', `${who} ${verbs[Number(isImagined)]} ${title} ${extent}`);
    }
    case 'drive-taken':
      return say('goal', `${who} turned the drive into a goal for ${wanted}`);
    case 'subgoal':
      return say('goal', `${who} ${isImagined ? 'would need' : 'raised a goal for'} ${wanted}`);
    case 'branch-opened':
      return say('command', `${who} offered ${title} as a first command`);
    case 'step':
      return say('command', `${who} would give ${title} ${extent}`);
  }
}

function sayInjection({ fact, text, by }: EventOf<'injected'>, who: string, words: Wording): Saying {
  const [cls] = membersIn(text);
  if (cls === 'mk.rdx') return say('fact', `${who || 'The executive'} left a record of this step`);
  const stated = fact ?? (cls?.endsWith('fact') === true ? statementIn(text) : undefined);
  if (stated === undefined) {
    const [kind, value] = [kindOfText(text), valueIn(text)];
    const what = value ? `a marker that ${words.fact(value)}` : kind === 'fact' ? text : `a ${kind}`;
    return say(kind, `${who} injected ${what}`);
  }
  const parts = factParts(words.unlabelled(stated));
  if (parts.kind === 'goal') {
    const isDrive = words.isDrive(parts.target);
    const what = isDrive ? `the drive ${parts.target.payload}` : `a goal for ${words.fact(parts.target, 'be')}`;
    return say(isDrive ? 'drive' : 'goal', `${who} raised ${what}`);
  }
  if (parts.kind === 'prediction') return say('prediction', `${who} predicted that ${words.fact(parts.target)}`);
  if (parts.kind === 'outcome' || !fact) return say('outcome', `${who} reported that ${words.fact(stated)}`);
  const claim = `${words.fact(fact)} ${extentWords(fact)}`;
  if (who === '') return say('fact', `For lack of evidence, the executive asserted that ${claim}`);
  if (parts.kind === 'command' && !fact.negated) {
    return say('command', `${who} ${by === undefined ? 'reported' : 'carried out'} ${words.title(fact)}`);
  }
  return say('fact', `${who} reported that ${claim}`);
}

function sayOutcome({ of, success, fact, from, atUs }: EventOf<'outcome'>, who: string, words: Wording): Saying {
  const hasLapsed = from.length === 0 && atUs >= fact.beforeUs;
  const how = hasLapsed ? `: nothing showed ${success ? 'otherwise' : 'it'} by ${timeWords(fact.beforeUs)}` : '';
  const sentences = {
    drive: `The drive ${words.title(fact)} ${success ? 'was met' : 'failed'}`,
    goal: `The goal of ${who} for ${words.fact(fact, 'be')} ${success ? 'was met' : 'failed'}${how}`,
    prediction: `The prediction of ${who} that ${words.fact(fact)} ${success ? 'came true' : 'failed'}${how}`,
  };
  return say('outcome', sentences[of], !success);
}

function sayRaising(event: EventOf<'drive-raised'>, who: string, words: Wording): Saying {
  const { priority, confidence, threshold } = event;
  const drive = `the drive ${words.title(event.drive)}`;
  if (confidence > threshold) return say('drive', `${who} received ${drive}, with priority ${rounded(priority)}`);
  const reason = `its confidence of ${rounded(confidence)} is not above the sln_thr of ${rounded(threshold)}`;
  return say('drive', `${who} ignored ${drive}: ${reason}`, true);
}

/** A `mk.val` that stands by itself, outside any fact. */
function valueIn(payload: string): Statement | undefined {
  return factParts({ payload }).kind === 'value' ? { negated: false, payload } : undefined;
}

function kindOfText(text: string): StepKind {
  return KINDS_OF_CLASSES.get(membersIn(text)[0]) ?? 'fact';
}

function replicodeOf({ negated, payload, afterUs, beforeUs, confidence }: FactData): string {
  const interval = `${printTimestamp(afterUs)} ${printTimestamp(beforeUs)}`;
  return `(${negated ? '|fact' : 'fact'} ${payload} ${interval} ${rounded(confidence)})`;
}
