/** Why nothing was learned: what the extractors turned down, and what never reached them. */
import { listed } from '../../analysis/reading.ts';
import { Sync, type View } from '../../executive/view.ts';
import { Belief } from '../../reasoning/belief.ts';
import { payloadOf } from '../../reasoning/fact-pattern.ts';
import { claimOf, type Claim } from '../../terms/claim.ts';
import { subjectOf } from '../../terms/evidence.ts';
import { hasRole, membersOf } from '../../terms/value.ts';
import type { EventOf, FactData, RejectionReason } from '../../trace/event.ts';
import type { Answer } from './answer.ts';

import { mayMatch } from './difference.ts';
import { WHOLE_RUN, type Sighting, type Span } from './history.ts';
import { patternsOf, whyAsleep } from './inactivity.ts';
import { notSalient } from './missing-input.ts';
import { byCountermeasure } from './overload.ts';
import { originsOf, viewOf } from './producers.ts';
import type { Replay } from './replay.ts';
import { ending, likeliest, Weight, type Trail } from './trail.ts';
import { explained, settled } from './verdicts.ts';
import { say, sayClaim, time } from './words.ts';

const MOST_NAMED = 3;

const REJECTIONS: Readonly<Record<RejectionReason, readonly [why: string, nextStep: string]>> = {
  'no-cause': [
    'nothing that came before shares a value with it',
    'Let a command or event that names the same object come in the frame before.',
  ],
  'no-guard': [
    'no guard leads from the numbers of the cause to those of the effect',
    'Make the effect a sum, product or line of what the agent can see.',
  ],
  'needs-more-samples': ['the guard that fits has not been confirmed yet', 'Let it happen again, with other numbers.'],
  'no-state': [
    'nothing else was known of the object, so there is no state to require',
    'Let the agent sense something more about the object.',
  ],
  'unbound-effect': [
    'the effect has a value that nothing before it supplies',
    'Let that value appear in the command or in a fact before it.',
  ],
  'already-known': ['the agent has that model already', 'Ask why that model did not predict it.'],
  'black-listed': ['the same model was tried before, and failed', 'Let the agent sense what tells the cases apart.'],
  retired: ['such outcomes are so steady that their extractor has retired', 'Raise the tpx_dsr_thr setting.'],
  behind: ['the agent was behind its clock, and may have missed something', 'Lighten its load, or raise capacity.'],
  limit: ['a limit on learning was reached', 'Let fewer things change at once.'],
};

/** A frame's change is explained when it is seen, and a command's effect is seen a frame or two later. */
export function learningSpanOf({ fromUs, toUs }: Span, frameUs: number): Span {
  return { fromUs, toUs: toUs + 2 * frameUs };
}

function mentions(text: string, names: readonly string[]): boolean {
  const words = text.split(/[\s()[\]]+/);
  return names.every((name) => words.includes(name));
}

export function whyNotLearned(replay: Replay, span: Span, names: readonly string[]): Answer {
  const about = names.length > 0 ? ` about ${names.join(' ')}` : '';
  const isCommand = replay.history.within(span).some(
    ({
      object: {
        members: [payload],
      },
    }) => hasRole(payload, 'cmd') && say(payload.members[0]) === names[0],
  );
  const watched = isCommand ? learningSpanOf(span, replay.frameUs) : span;
  const isAbout = (facts: readonly FactData[]): boolean => facts.some(({ payload }) => mentions(payload, names));
  const events = replay.chronicle.learning.filter(({ atUs, evidence }) => atUs <= watched.toUs && isAbout(evidence));
  const lessons = events.filter((event) => event.kind === 'learned');
  if (lessons[0]) {
    const { atUs } = lessons[0];
    const named = lessons.filter((lesson) => lesson.atUs === atUs).slice(0, MOST_NAMED);
    const rest = lessons.length - named.length;
    const list = listed(named.map(({ name }) => name));
    const more = rest > 0 ? ` It went on to learn ${rest} more.` : '';
    return settled('happened', `At ${time(atUs)} the agent learned${about && ` this${about}:`} ${list}.${more}`, atUs);
  }
  const rejections = events.filter((event) => event.kind === 'rejected');
  const trail =
    whyNoLearner(replay) ??
    likeliest(rejections.slice(0, 20).map((event) => rejected(replay, event))) ??
    whyNoSurprise(replay, watched, isCommand ? [] : names);
  const when = span.toUs === Infinity ? '' : ` at ${time(span.fromUs)}`;
  return explained(
    `Nothing was learned${about}${when}.`,
    rejections[0]?.atUs ?? Math.min(replay.nowUs, span.toUs),
    trail,
  );
}

/** A model may be missing because it was to be learned. That is the cause if the author wrote none for any command. */
export function orUnlearned(survey: Replay, trail: Trail): Trail {
  const { unmodelled } = trail;
  if (trail.weight >= Weight.DEFECT || !hasRole(unmodelled, 'mk.val')) return trail;
  const { cause, summary } = whyNotLearned(survey, WHOLE_RUN, [say(unmodelled.members[1])]);
  if (cause === undefined || ['no-input', 'already-predicted'].includes(cause.reason)) return trail;
  const isTaught = survey
    .objectsOf('mdl')
    .some((model) => survey.places.isAuthors(model) && hasRole(payloadOf(patternsOf(model)[0]), 'cmd'));
  const hasTried = survey.history.sightings.some(({ object }) => hasRole(payloadOf(object), 'cmd'));
  if (!hasTried) return trail;
  const missing = { text: `No model brings about ${sayClaim({ negated: false, payload: unmodelled })}.` };
  if (isTaught)
    return {
      ...trail,
      alternatives: [...trail.alternatives, { text: `${summary} ${cause.text}`, location: cause.location }],
    };
  return { ...trail, chain: [...trail.chain, missing, { text: summary }], cause, alternatives: [] };
}

function focusesOf(replay: Replay): View[] {
  const focuses = replay.objectsOf('icpp_pgm').filter(({ members }) => members[0] === 'auto_focus');
  return focuses.flatMap((focus) => replay.history.actors.get(focus) ?? []);
}

/** `[PASS CTPX GTPX PTPX …` */
function flagsOf({ object }: View): boolean[] {
  return membersOf(object.members[1])
    .slice(1, 4)
    .map((flag) => flag === true);
}

function whyNoLearner(replay: Replay): Trail | undefined {
  if (!replay.executive.settings.learning) {
    return ending({ reason: 'learning-off', text: 'The setting learning is off.', nextStep: 'Set learning to true.' });
  }
  const focuses = focusesOf(replay);
  const [first] = focuses;
  if (first === undefined)
    return ending({
      reason: 'no-auto-focus',
      text: 'No group has an auto-focus.',
      nextStep: 'Add an icpp_pgm "auto_focus" to stdin.',
    });
  return focuses.some((focus) => focus.running && flagsOf(focus).includes(true))
    ? undefined
    : (whyAsleep(replay, first) ?? switchedOff(replay, first));
}

function switchedOff({ places }: Replay, { object }: View): Trail {
  const text = `The arguments of ${object.name} switch off the extractor for changes.`;
  return ending({
    reason: 'no-auto-focus',
    text,
    location: places.member(object, 1),
    nextStep: 'Make its second argument true.',
  });
}

function rejected(replay: Replay, { extractor, reason, evidence, atUs }: EventOf<'rejected'>): Trail {
  const level = replay.chronicle.countermeasures.findLast(
    (each) => each.name === 'learning' && each.atUs <= atUs,
  )?.level;
  if (reason === 'retired' && level)
    return byCountermeasure(replay, 'learning', `kept the extractor ${extractor} from trying at ${time(atUs)}`, atUs);
  const [why, nextStep] = REJECTIONS[reason];
  const effect = evidence.at(-1);
  const source = replay.history.sightings.find(({ object }) => object.id === effect?.id);
  const tried = evidence.slice(0, -1).map(({ payload }) => payload);
  return ending({
    reason: 'rejected',
    text: `At ${time(atUs)} the extractor ${extractor} tried to explain ${effect?.payload ?? 'a change'}, but ${why} (${reason}).`,
    location: source && originsOf(replay, source)[0]?.location,
    nearestMiss: tried.length > 0 ? `It tried ${tried.join(' and ')} as the cause.` : undefined,
    nextStep,
  });
}

interface Reading extends Sighting {
  readonly claim: Claim;
}

function whyNoSurprise(replay: Replay, span: Span, names: readonly string[]): Trail {
  const readings = replay.history
    .within({ ...span, fromUs: span.fromUs - 2 * replay.frameUs })
    .flatMap((sighting): Reading | [] => {
      const claim = claimOf(sighting.object);
      return claim && hasRole(claim.payload, 'mk.val') && mentions(say(claim.payload), names)
        ? { ...sighting, claim }
        : [];
    });
  const timely = readings.filter(({ atUs }) => atUs >= span.fromUs);
  const trails = timely.flatMap((reading) => {
    const subject = subjectOf(reading.claim.payload);
    const before = readings.findLast(
      (other) => other.group === reading.group && other.atUs < reading.atUs && mayMatch(subject, other.claim.payload),
    );
    return before && !mayMatch(before.claim.payload, reading.claim.payload) ? { before, reading } : [];
  });
  const [change] = trails;
  if (change) return whyUnnoticed(replay, change.before, change.reading);
  const [reading] = timely;
  if (reading === undefined) {
    const text = `No reading${names.length > 0 ? ` of ${names.join(' ')}` : ''} came in that time.`;
    return ending({ reason: 'no-input', text, nextStep: 'Inject it in stdin in every frame, with SYNC_PERIODIC.' });
  }
  const text = `Nothing changed: ${sayClaim(reading.claim)} differs from no reading in the frames just before it.`;
  return ending({
    reason: 'no-change',
    text,
    location: originsOf(replay, reading)[0]?.location,
    nextStep: 'The agent learns from changes between frames. Let something change it.',
  });
}

function whyUnnoticed(replay: Replay, before: Reading, reading: Reading): Trail {
  const { claim, view, group, atUs } = reading;
  const change = `${sayClaim(before.claim)} became ${sayClaim(claim)} at ${time(atUs)}`;
  const { location } = viewOf(replay, reading);
  if (!reading.isOffered) return notSalient(replay, reading);
  const focus = focusesOf(replay).find(({ host }) => host === group);
  if (focus === undefined)
    return ending({
      reason: 'other-group',
      text: `${change} in ${group.name}, which has no auto-focus.`,
      location,
      nextStep: 'Inject the readings in stdin.',
    });
  const recent = replay.history.within({ fromUs: before.atUs, toUs: replay.frameAround(atUs).toUs });
  const prediction = recent
    .map(({ object }) => object.note)
    .find(
      (note) =>
        note instanceof Belief && note.source === 'predicted' && mayMatch(subjectOf(claim.payload), note.payload),
    );
  if (prediction instanceof Belief && prediction.by) {
    const text = `${change}, but ${prediction.by.object.name} had predicted ${sayClaim(prediction)}, so it was no surprise.`;
    return ending({
      reason: 'already-predicted',
      text,
      location: replay.places.of(prediction.by.object),
      nextStep: 'Nothing needs learning. To see it learned, remove that model.',
    });
  }
  if (flagsOf(focus)[0] !== true) return switchedOff(replay, focus);
  if (view.sync === Sync.ONCE)
    return ending({
      reason: 'filtered',
      text: `${change}, but facts with SYNC_ONCE are not watched for changes.`,
      location,
      nextStep: 'Inject readings with SYNC_PERIODIC or SYNC_HOLD.',
    });
  const isPassedOn = ({ object }: Reading): boolean =>
    recent.some((each) => each.view.injector?.by === focus.object.id && each.object.members[0] === object.members[0]);
  if (isPassedOn(before) && isPassedOn(reading)) {
    return ending({
      reason: 'no-change',
      text: `${change}, which is within the tolerance, or too long after the earlier reading.`,
      location,
      nextStep: 'Send a reading in every frame, or lower float_tolerance.',
    });
  }
  const text = `${change}, but ${focus.object.name} let it pass unseen, since no goal or prediction bore on it.`;
  return ending({
    reason: 'filtered',
    text,
    location: replay.places.member(focus.object, 1),
    nextStep: 'Make its first argument true and turn off filtered_attention, or raise a goal on it.',
  });
}
