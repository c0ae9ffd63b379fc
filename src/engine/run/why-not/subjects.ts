/** Answers for each kind of subject, and finds the subject when none is named. */
import type { MemoryObject } from '../../executive/object.ts';
import { descriptorOf } from '../../language/faculties/descriptors.ts';
import { didYouMean } from '../../language/spelling.ts';
import { quote, untagged } from '../../language/wording.ts';
import { isNegated, payloadOf } from '../../reasoning/fact-pattern.ts';
import { targetKey } from '../../reasoning/target-key.ts';
import { hasRole, partsOf, type Value } from '../../terms/value.ts';
import type { Sliced } from '../sliced.ts';
import type { Answer } from './answer.ts';
import { firstFailure, isMet, whyFailed } from './attempts.ts';
import { isDrive, type Attempt } from './chronicle.ts';
import { withoutBundledEjector } from './ejector.ts';
import { whyNotFaculty } from './faculties.ts';
import { whyNotFired } from './forward.ts';
import { WHOLE_RUN, type Span } from './history.ts';
import { patternsOf } from './inactivity.ts';
import { whyLetDown } from './letdown.ts';
import { unlessFarBehind } from './overload.ts';
import { whyNotProgram } from './programs.ts';
import { mayCallFor } from './relevance.ts';
import { grouped, type Replay } from './replay.ts';
import type { Statement } from './statements.ts';
import { byReach, ending, likeliest, seeFirst, via, Weight, type Trail } from './trail.ts';
import { orUnlearned } from './unlearned.ts';
import { driveOf, whyNotRaised } from './untaken.ts';
import { explained, settled } from './verdicts.ts';
import { say, sayClaim, sayInput, time } from './words.ts';

/** How many programs, states and models that never acted are looked into, when no subject is named. */
const MOST_IDLE = 24;

function isActor({ cls: { role, isSchema } }: MemoryObject): boolean {
  return isSchema || role === 'pgm' || role === '|pgm' || role === 'ipgm';
}

function when({ fromUs, toUs }: Span): string {
  return toUs === Infinity ? '' : ` in the frame from ${time(fromUs)}`;
}

export function* whyNotNamed(survey: Replay, name: string, span: Span, statement?: Statement): Sliced<Answer> {
  const { definitions } = survey.executive.objects;
  const object = labelledIn(survey, name);
  if (object && descriptorOf(object)) return whyNotAtWork(survey, object, span);
  const entity = object?.cls.role === 'mdl' ? driveOf(object) : object;
  if (object && isActor(object) && !hasRole(entity, 'ent')) return yield* whyNotActed(survey, object, span);
  const isNamed = ({ view, target }: Attempt): boolean =>
    object ? [view.object, ...wrapped(view.object)].includes(entity ?? null) : say(target.payload) === name;
  const attempts = [...survey.chronicle.attempts.values()].filter(isNamed);
  if (attempts.some(({ raisedUs }) => raisedUs <= span.toUs)) return yield* whyNotMet(survey, attempts, span);
  if (statement) return yield* whyNotStated(survey, statement, span);
  const drive = definitions.find((each) => each === entity && each.cls.role === 'ent');
  const attribute = drive && attempts.length === 0 ? attributeOfThing(survey, drive) : undefined;
  if (attribute !== undefined) {
    const advice = `Ask about one of its attributes, as in ${quote(`${name} ${attribute}`)}.`;
    return settled('unknown-name', `${quote(name)} is an entity, but no drive. ${advice}`, survey.nowUs);
  }
  const unraised = drive && (yield* whyNeverRaised(survey, drive, span));
  if (unraised) return unraised;
  const known = definitions
    .filter((each) => isActor(each) || each.cls.role === 'ent')
    .flatMap(({ label }) => label ?? []);
  const summary = `${quote(name)} is no drive, goal, model, state, program or command of this run.${didYouMean(name, known) || ' A fact goes by its object and attribute.'}`;
  return settled('unknown-name', summary, survey.nowUs);
}

/** What was learned also goes by its name without the tag. */
function labelledIn({ executive, history, places }: Replay, name: string): MemoryObject | undefined {
  const objects = [...executive.objects.definitions, ...history.actors.keys()];
  const learned = objects.filter((each) => each.cls.isSchema && !places.isDefinition(each));
  return (
    objects.findLast(({ label }) => label === name) ??
    learned.findLast(({ label }) => label && untagged(label) === name)
  );
}

function whyNotAtWork(survey: Replay, faculty: MemoryObject, span: Span): Answer {
  const made = survey.history.within(span).find(({ view }) => view.injector?.by === faculty.id);
  if (made)
    return settled('happened', `${faculty.name} produced ${sayInput(made.object)} at ${time(made.atUs)}.`, made.atUs);
  const trail = whyNotFaculty(survey, faculty, 'choose to produce anything');
  return explained(`${faculty.name} produced nothing${when(span)}.`, Math.min(survey.nowUs, span.toUs), trail);
}

/** An entity that facts describe, and that no top-level model serves, is a thing in the world. */
function attributeOfThing(survey: Replay, entity: MemoryObject): string | undefined {
  if (survey.objectsOf('mdl').some((model) => driveOf(model) === entity)) return undefined;
  const marker = survey.history.sightings
    .map(({ object }) => payloadOf(object))
    .findLast((payload) => hasRole(payload, 'mk.val') && payload.members[0] === entity);
  return marker ? say(partsOf(marker)[1]) : undefined;
}

function* whyNotStated(survey: Replay, statement: Statement, span: Span): Sliced<Answer> {
  const { found, words, isCommand } = statement;
  const did = isCommand ? 'was carried out' : 'held';
  if (found) return settled('happened', `${sayInput(found.object)} ${did} at ${time(found.atUs)}.`, found.atUs);
  const wanting = survey.objectsOf('mdl').filter((model) => {
    const [wish] = patternsOf(model);
    return !isNegated(wish) && statement.isPayload(payloadOf(wish));
  });
  const drives = new Set(wanting.map(driveOf));
  const attempts = [...survey.chronicle.attempts.values()].filter(
    ({ target: { negated, payload }, raisedUs }) =>
      !negated && raisedUs <= span.toUs && (drives.has(payload) || statement.isPayload(payload)),
  );
  if (firstFailure(attempts, survey.nowUs)) return yield* whyNotMet(survey, attempts, span);
  const models = survey.objectsOf('mdl').filter((model) => commandOf(model) === words[0]);
  const summary = `${statement.sayIn(survey)} ${isCommand ? 'was not carried out' : 'did not hold'}${when(span)}.`;
  if (models[0] && models.every((model) => actedUs(survey, model, span) === undefined)) {
    const answer = yield* whyNotActed(survey, models[0], span);
    return { ...answer, summary: answer.cause ? summary : `${summary} ${answer.summary}` };
  }
  const replay = yield* survey.rewoundTo(span.toUs);
  const trail = statement.whyAbsent(replay, span);
  return explained(summary, replay.nowUs, (yield* withFailedGoal(survey, trail, span)) ?? trail);
}

/** The goal in a fact, its target, and the payload of that. */
function wrapped(fact: Value): Value[] {
  const goal = partsOf(fact)[0] ?? null;
  const target = partsOf(goal)[0] ?? null;
  return [goal, target, payloadOf(target)];
}

function commandOf(model: MemoryObject): string | undefined {
  const cause = payloadOf(patternsOf(model)[0]);
  return hasRole(cause, 'cmd') ? say(cause.members[0]) : undefined;
}

function* whyNeverRaised(survey: Replay, entity: MemoryObject, span: Span): Sliced<Answer | undefined> {
  const replay = yield* survey.rewoundTo(span.toUs);
  const trail = whyNotRaised(replay, replay.executive.objects.definitions[entity.id] ?? entity, { ...span, fromUs: 0 });
  const how = span.toUs === Infinity ? 'was never raised' : `had not been raised by ${time(span.toUs + 1)}`;
  return trail && explained(`The drive ${entity.name} ${how}.`, replay.nowUs, trail);
}

/** `attempts` are all at one target. With a time, the latest that had been raised by then is meant. */
function* whyNotMet(survey: Replay, attempts: readonly Attempt[], span: Span): Sliced<Answer> {
  const asked = span.toUs === Infinity ? attempts : attempts.filter(({ raisedUs }) => raisedUs <= span.toUs).slice(-1);
  const failed = firstFailure(asked, survey.nowUs);
  const meant = failed ?? asked.find(isMet) ?? asked[0];
  if (meant === undefined) return settled('nothing-failed', 'Nothing was raised.', survey.nowUs);
  const subject = `The ${isDrive(meant) ? 'drive' : 'goal'} ${sayClaim(meant.target)}`;
  const endUs = meant.outcome?.atUs ?? Math.min(meant.target.beforeUs, survey.nowUs);
  if (failed === undefined) return settled('happened', `${subject} was met at ${time(endUs)}.`, endUs);
  const how = failed.outcome ? `failed at ${time(endUs)}` : 'was not met';
  const summary = `${subject} ${how}.${otherSuccess(attempts, failed)}`;
  return explained(
    summary,
    failed.noPlan?.atUs ?? endUs,
    orUnlearned(survey, yield* whyFailed(survey, failed, attempts)),
  );
}

/** One failure among successes must not read as if the agent had never managed it. */
function otherSuccess(attempts: readonly Attempt[], failed: Attempt): string {
  const met = attempts.filter(({ outcome }) => outcome?.success);
  const later = met.find(({ raisedUs }) => raisedUs > failed.raisedUs);
  const { outcome } = later ?? met.at(-1) ?? {};
  return outcome ? ` ${later ? 'A later' : 'An earlier'} one was met at ${time(outcome.atUs)}.` : '';
}

function actedUs(replay: Replay, object: MemoryObject, span: Span): number | undefined {
  const times = (object.cls.isSchema ? [object] : replay.instancesOf(object)).flatMap(
    (each) => replay.chronicle.actedUs(each, span) ?? [],
  );
  return times.length > 0 ? times.reduce((a, b) => Math.min(a, b)) : undefined;
}

function whyIdle(replay: Replay, object: MemoryObject, span: Span): Trail | undefined {
  return object.cls.isSchema ? whyNotFired(replay, object, span) : whyNotProgram(replay, object, span);
}

function* whyNotActed(survey: Replay, surveyed: MemoryObject, span: Span): Sliced<Answer> {
  const name = surveyed.label ?? surveyed.name;
  const [did, verb] = surveyed.cls.role === 'cst' ? ['matched', 'match'] : ['fired', 'fire'];
  const atUs = actedUs(survey, surveyed, span);
  if (atUs !== undefined) return settled('happened', `${name} ${did} at ${time(atUs)}.`, atUs);
  const replay = yield* survey.rewoundTo(span.toUs);
  const object = [...replay.executive.objects.definitions, ...replay.history.actors.keys()].find(
    ({ id }) => id === surveyed.id,
  );
  const summary = `${name} did not ${verb}${when(span)}.`;
  if (object === undefined) return settled('nothing-failed', `${summary} It did not exist yet.`, replay.nowUs);
  const trail = yield* withFailedGoal(survey, whyIdle(replay, object, span) ?? cutShort(replay), span);
  const hasActed = actedUs(survey, surveyed, WHOLE_RUN) !== undefined;
  return trail
    ? explained(summary, replay.nowUs, hasActed ? unlessFarBehind(survey, span, trail) : trail)
    : settled('nothing-failed', `${summary} No condition of it failed on the inputs that were kept.`, replay.nowUs);
}

/** What waits for a goal that never came leads on to the drive or goal that should have raised it. A mere condition points there. */
function* withFailedGoal(survey: Replay, trail: Trail | undefined, span: Span): Sliced<Trail | undefined> {
  if (trail === undefined || (trail.awaitsGoal !== true && trail.weight >= Weight.DEFECT)) return trail;
  const deeper = yield* whyFirstGoalFailed(survey, span, trail.awaited);
  if (deeper?.cause === undefined) return trail;
  if (trail.awaitsGoal !== true) {
    const failure = {
      text: `the first failure, which may lie behind it: ${deeper.cause.text}`,
      location: deeper.cause.location,
    };
    return seeFirst(trail, [failure]);
  }
  const { text, location } = withoutBundledEjector(trail).cause;
  return {
    ...trail,
    chain: [...trail.chain, { text, location }, ...deeper.chain],
    cause: deeper.cause,
    alternatives: deeper.alternatives,
  };
}

function cutShort({ chronicle: { error }, places }: Replay): Trail | undefined {
  return (
    error &&
    ending({
      reason: 'run-failed',
      text: error.message,
      location: places.at(error.site),
      nextStep: 'Mend this first: it ends the run.',
    })
  );
}

/** Those that could call for `command` come first. Then drives come before goals, and failed before never raised. */
function* whyFirstGoalFailed(survey: Replay, span: Span, command?: Value): Sliced<Answer | undefined> {
  const byTarget = grouped(survey.chronicle.attempts.values(), ({ target }) => targetKey(target));
  const failures = [...byTarget.values()].flatMap((attempts) => {
    const asked =
      span.toUs === Infinity ? attempts : attempts.filter(({ raisedUs }) => raisedUs <= span.toUs).slice(-1);
    const failed = firstFailure(asked, survey.nowUs);
    return failed ? { attempts, failed } : [];
  });
  const bears = (target: Value): boolean => command !== undefined && mayCallFor(survey, target, command);
  failures.sort(
    (a, b) => Number(isDrive(b.failed)) - Number(isDrive(a.failed)) || a.failed.raisedUs - b.failed.raisedUs,
  );
  const first = failures.slice(0, MOST_IDLE).find(({ failed }) => bears(failed.target.payload)) ?? failures[0];
  if (first && isDrive(first.failed)) return yield* whyNotMet(survey, first.attempts, span);
  const raised = new Set([...byTarget.values()].map(([attempt]) => attempt?.target.payload));
  const served = new Set(survey.objectsOf('mdl').map(driveOf));
  const unraised = survey.executive.objects.definitions.find((entity) => served.has(entity) && !raised.has(entity));
  if (unraised) return yield* whyNeverRaised(survey, unraised, span);
  return first && (yield* whyNotMet(survey, first.attempts, span));
}

export function* whyFirstFailure(survey: Replay, span: Span): Sliced<Answer> {
  const error = cutShort(survey);
  if (error) return explained(`The run ended with an error at ${time(survey.nowUs)}.`, survey.nowUs, error);
  const answer = (yield* whyFirstGoalFailed(survey, span)) ?? (yield* whyFirstLetdown(survey, span));
  if (answer) return answer;
  const replay = yield* survey.rewoundTo(span.toUs);
  const soFar = { ...WHOLE_RUN, toUs: span.toUs };
  const idle = idleIn(replay, soFar).slice(0, MOST_IDLE);
  // Where the drives were met, what only lacked its occasion has not failed.
  const hasSucceeded = [...survey.chronicle.attempts.values()].some(isMet);
  const trails: Trail[] = [];
  for (const object of idle) {
    yield replay.nowUs;
    const trail = via(
      {
        text: `No drive, goal or prediction failed, but ${object.name} never acted.`,
        location: replay.places.of(object),
      },
      hasSucceeded ? replay.atAGlance(() => whyIdle(replay, object, soFar)) : whyIdle(replay, object, soFar),
    );
    if (trail) trails.push(trail);
  }
  const trail = likeliest(hasSucceeded ? trails.filter(({ weight }) => weight >= Weight.DEFECT) : byReach(trails));
  if (trail === undefined)
    return settled(
      'nothing-failed',
      'No drive, goal or prediction failed, and nothing was kept from acting.',
      replay.nowUs,
    );
  return explained(trail.chain[0]?.text ?? '', replay.nowUs, { ...trail, chain: trail.chain.slice(1) });
}

function* whyFirstLetdown(survey: Replay, { toUs }: Span): Sliced<Answer | undefined> {
  const atUs = survey.chronicle.firstLetdown?.event.atUs;
  if (atUs === undefined || atUs > toUs) return undefined;
  const replay = yield* survey.rewoundTo(atUs);
  const trail = replay.chronicle.firstLetdown && whyLetDown(replay, replay.chronicle.firstLetdown);
  const lately = { fromUs: atUs - 2 * survey.frameUs, toUs: atUs };
  return trail && explained(`A prediction failed at ${time(atUs)}.`, atUs, unlessFarBehind(survey, lately, trail));
}

/** The author's own programs, states and models that never acted. A block that never had to is left out. */
function idleIn(replay: Replay, span: Span): MemoryObject[] {
  const active = new Set<Value | undefined>();
  for (const instance of replay.objectsOf('ipgm'))
    if (replay.chronicle.actedUs(instance, span) !== undefined) active.add(instance.members[0]);
  return replay.executive.objects.definitions.filter((object) => {
    if (!isActor(object) || object.cls.role === 'ipgm' || !replay.places.isAuthors(object)) return false;
    if (!object.cls.isSchema) return !active.has(object);
    const isExempt = object.cls.role === 'mdl' && (driveOf(object) !== undefined || isNegated(patternsOf(object)[1]));
    return !isExempt && replay.chronicle.actedUs(object, span) === undefined;
  });
}
