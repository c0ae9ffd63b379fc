/** Why nothing that a pattern takes reached its group: it was never made, stopped on the way or went elsewhere. */
import type { Group } from '../../executive/group.ts';
import type { MemoryObject } from '../../executive/object.ts';
import type { Location } from '../../language/diagnostic.ts';
import { payloadOf } from '../../reasoning/fact-pattern.ts';
import type { Schema } from '../../reasoning/schema.ts';
import { claimOf, type Claim } from '../../terms/claim.ts';
import { readControl } from '../../terms/control.ts';
import { subjectOf } from '../../terms/evidence.ts';
import { valuesMatch } from '../../terms/matching.ts';
import { Expression, hasRole, Wildcard, type Value } from '../../terms/value.ts';
import { rewrite } from '../../terms/variables.ts';
import type { Link } from './answer.ts';
import { looksLikeSlip, mayMatch } from './difference.ts';
import { fromFaculties } from './faculties.ts';
import type { Sighting, Span } from './history.ts';
import { closedGroup, shortfall, thresholdOf, whyInactive } from './inactivity.ts';
import { nearestMiss } from './near-miss.ts';
import { underRaised } from './overload.ts';
import { feedersOf, isUnread, originsOf, productionsIn, viewOf } from './producers.ts';
import type { Replay } from './replay.ts';
import { fromPrograms, fromReasoning } from './suppliers.ts';
import { alsoSee, ending, likeliest, via, Weight, type Trail } from './trail.ts';
import { unsensed } from './unsensed.ts';
import { withUpstream } from './upstream.ts';
import { say, sayInput, time } from './words.ts';

export interface Need {
  /** Nobody, if the user asks about the input itself. */
  readonly who: string | undefined;
  /** The whole object, open where anything will do. */
  readonly wanted: Value;
  readonly takes: (object: MemoryObject) => boolean;
  readonly group: Group;
  readonly span: Span;
  /** The pattern. */
  readonly location: Location | undefined;
  /** The view of whoever needs it. */
  readonly view: Link;
  /** A program goes to its inputs, while the inputs of a state or model come to it. */
  readonly isProgram: boolean;
  /** The pattern takes other things too, and is only asked for these values on behalf of another. */
  readonly isSecondHand?: boolean;
}

export function needOfFact(
  schema: Schema,
  { negated, payload }: Pick<Claim, 'negated' | 'payload'>,
  location: Location | undefined,
  span: Span,
): Need {
  const { executive, tolerance, host } = schema.reasoner;
  const takes = (object: MemoryObject): boolean => {
    const claim = claimOf(object);
    return claim?.negated === negated && valuesMatch(payload, claim.payload, tolerance);
  };
  const wanted = new Expression(executive.objects.classNamed(negated ? '|fact' : 'fact'), [payload, Wildcard.REST]);
  return { who: schema.object.name, wanted, takes, group: host, span, location, view: { text: '' }, isProgram: false };
}

export function whyNoInput(replay: Replay, need: Need): Trail | undefined {
  return replay.inquire(`input ${need.group.id} ${need.span.fromUs} ${say(need.wanted)}`, () => explain(replay, need));
}

function explain(replay: Replay, need: Need): Trail | undefined {
  const { wanted, group, span, location } = need;
  const feeders = feedersOf(replay, group);
  const matches = replay.history.sightings.filter(({ atUs, object }) => atUs <= span.toUs && need.takes(object));
  const timely = matches.filter((each) => each.atUs >= span.fromUs || !each.view.ended);
  const unheard = timely.filter((each) => feeders.has(each.group));
  // What an auto-focus passed on to other groups has not gone astray.
  const astray = timely.filter(
    (each) =>
      !feeders.has(each.group) &&
      !unheard.some(({ object }) => object.cls.isFact && payloadOf(object) === payloadOf(each.object)),
  );
  const earlier = matches.findLast((each) => each.group === group && each.isOffered && each.atUs < span.fromUs);
  const own = earlier
    ? withUpstream(replay, replaced(replay, need, earlier) ?? lapsed(replay, need, earlier), [need])
    : nearestMiss(replay, need, feeders);
  const able = productionsIn(replay).filter(
    ({ host, outline }) => (!host || feeders.has(host)) && mayMatch(wanted, outline),
  );
  const suppliers = [
    ...fromPrograms(replay, need, able),
    ...fromFaculties(replay, wanted),
    ...(astray.length > 0 ? [] : fromReasoning(replay, need)),
  ];
  const supplier = likeliest(suppliers);
  const relayed = supplier?.isSecondHand === true ? supplier : undefined;
  const isExpectedHere =
    (supplier && !relayed) ||
    (astray.length > 0 &&
      productionsIn(replay).some(({ host, outline }) => host === group && looksLikeSlip(wanted, outline)));
  const stopped = onTheWay(replay, need, unheard);
  const leads = [
    stopped,
    relayed ? undefined : supplier,
    elsewhere(replay, need, astray, isExpectedHere),
    withoutView(replay, need),
    matches.length === 0 && able.length === 0 ? unsensed(replay, need) : undefined,
  ];
  const link = { text: `${sayNeed(need)} in ${group.name}.`, location };
  const lead = via(link, nearerFirst(likeliest(leads)));
  const awaitsGoal = hasRole(payloadOf(wanted), 'cmd') && own.weight <= Weight.DEAD_END;
  const clue = relayed ? withClueFrom(relayed, own) : own;
  // A pattern that agrees with what some program spells out is less likely to be the slip than one further up.
  const isSpeltOut = supplier && !relayed && able.some(({ outline }) => !mayMatch(withOtherAttribute(wanted), outline));
  const weight =
    isSpeltOut && clue.weight > Weight.NEAR && clue.weight < Weight.CONDITION ? clue.weight - 0.1 : clue.weight;
  const miss = { ...clue, weight, isSecondHand: need.isSecondHand, awaitsGoal, awaited: payloadOf(wanted) };
  return lead && (miss.weight <= Weight.DEAD_END || (stopped && miss.cause.reason === 'no-input'))
    ? lead
    : likeliest([lead, miss]);
}

/** Of two inputs that are missing alike, the one nearer to the question is meant: the other may only follow from it. */
function nearerFirst(trail: Trail | undefined): Trail | undefined {
  return trail?.cause.reason === 'no-input' && trail.weight > Weight.NEAR && trail.weight < Weight.CONDITION
    ? { ...trail, weight: trail.weight - 0.01 }
    : trail;
}

/** A program that only passes things on is not at fault, but what it got instead is the better clue. */
function withClueFrom(relayed: Trail, own: Trail): Trail {
  if (own.weight >= Weight.DEFECT) return own;
  const trail = alsoSee({ ...own, cause: { ...own.cause, related: relayed.cause.related } }, own.cause.related);
  return { ...trail, weight: Math.max(own.weight, relayed.weight) };
}

function sayNeed({ who, wanted }: Need): string {
  return who === undefined ? `You asked about ${sayWanted(wanted)}` : `${who} needs ${sayWanted(wanted)}`;
}

/** A plain fact goes by its payload. */
function sayWanted(wanted: Value): string {
  return hasRole(wanted, 'fact') ? sayInput(wanted) : say(wanted);
}

/** It set out for the group, and was stopped. */
function onTheWay(replay: Replay, { group, span }: Need, matches: readonly Sighting[]): Trail | undefined {
  const offered = matches.filter(({ isOffered, atUs }) => isOffered && atUs >= span.fromUs);
  const faint = matches.find(({ isOffered, view }) => !isOffered && !offered.some((other) => other.view === view));
  if (offered.some((each) => each.group === group)) return undefined;
  if (faint) return notSalient(replay, faint);
  const [stopped] = offered;
  const focus = replay.objectsOf('icpp_pgm').find(({ views }) => views.some(({ host }) => host === stopped?.group));
  if (stopped === undefined || focus === undefined) return undefined;
  const text = `${sayInput(stopped.object)} reached ${stopped.group.name}, but ${focus.name} did not pass it on to ${group.name}.`;
  const nextStep =
    'An auto-focus passes on only facts, and with its filter on only those that bear on a goal or prediction.';
  return (
    whyInactive(replay, focus) ??
    ending(
      { reason: 'filtered', text, location: replay.places.of(focus), related: [viewOf(replay, stopped)], nextStep },
      Weight.NEAR,
    )
  );
}

export function notSalient(replay: Replay, sighting: Pick<Sighting, 'object' | 'view' | 'sln'>): Trail {
  const {
    object,
    view: { host },
  } = sighting;
  if (!host.isOpen) return closedGroup(replay, host);
  const cut = underRaised(replay, host, 'sln_thr', sighting.sln, sayInput(object));
  if (cut) return cut;
  const [sln, threshold] = [readControl(sighting.sln), readControl(host.slnThr)];
  const source = replay.history.sightings.find(
    (each) => each.object === object || each.object.members[0] === object.members[0],
  );
  const view = viewOf(replay, sighting);
  return ending({
    reason: 'not-salient',
    text: `${sayInput(object)} is in ${host.name} with saliency ${say(sln)}, and is offered only above ${say(threshold)}.`,
    location: view.location ?? (source && viewOf(replay, source).location),
    nearestMiss: shortfall(sln, threshold),
    related: [thresholdOf(replay, host)],
    nextStep: `Raise its saliency above ${say(threshold)}, or lower the sln_thr of ${host.name}.`,
  });
}

function elsewhere(
  replay: Replay,
  need: Need,
  matches: readonly Sighting[],
  isExpectedHere: boolean,
): Trail | undefined {
  // A program in a group of the author's is where it was meant to be, if its input went to a standard one for nothing.
  const isLost = (each: Sighting): boolean =>
    each.view.injector !== undefined && isUnread(each) && !replay.places.isAuthors(each.group);
  const lost = replay.places.isAuthors(need.group) ? matches.find(isLost) : undefined;
  const first = lost ?? matches[0];
  const { who, group, view, isProgram } = need;
  if (first === undefined || who === undefined) return undefined;
  const views = [...new Map(matches.map((each) => [each.view.host, each])).values()].map((each) =>
    viewOf(replay, each),
  );
  const [blamed, ...related] = (lost ? [viewOf(replay, lost), view] : isProgram ? [view, ...views] : views).filter(
    ({ location }) => location !== undefined,
  );
  const there = first.group.name;
  const weight = isExpectedHere && !matches.every(isUnread) ? Weight.NEAR : Weight.DEFECT;
  return ending(
    {
      reason: 'other-group',
      text: `${who} lives in ${group.name}, but what it needs appears in ${there}.`,
      location: blamed?.location ?? need.location,
      nearestMiss: `${sayInput(first.object)} was in ${there} at ${time(first.atUs)}.`,
      related,
      nextStep: `Move ${who} to ${there}, or inject its input in ${group.name}.`,
    },
    weight,
  );
}

function withoutView(replay: Replay, need: Need): Trail | undefined {
  const { definitions } = replay.executive.objects;
  const hasNoView = ({ id }: MemoryObject): boolean => replay.recipe.program.definitions[id]?.views.length === 0;
  const isHeldByOther = (object: MemoryObject): boolean => definitions.some(({ members }) => members[0] === object);
  const object = definitions.find((each) => hasNoView(each) && need.takes(each) && !isHeldByOther(each));
  if (object === undefined) return undefined;
  const text = `${sayInput(object)} is defined, but has no view in any group.`;
  const nextStep = `Give it a view, or put it in a fact that has one.`;
  return ending({ reason: 'no-view', text, location: replay.places.view(object), nextStep }, Weight.CONDITION);
}

/** The readings go on with another value, so to repeat the old one would be no cure. */
function replaced(replay: Replay, need: Need, last: Sighting): Trail | undefined {
  const { wanted, group, span, location } = need;
  const old = payloadOf(last.object);
  if (!hasRole(old, 'mk.val')) return undefined;
  const subject = subjectOf(old);
  const successor = replay.history
    .within(span)
    .find(
      (each) =>
        each.group === group &&
        each.atUs > last.atUs &&
        mayMatch(subject, payloadOf(each.object)) &&
        !mayMatch(payloadOf(wanted), payloadOf(each.object)),
    );
  if (successor === undefined) return undefined;
  return ending(
    {
      reason: 'no-input',
      text: `${sayNeed(need)} from ${time(span.fromUs)} on, but by then the value had changed.`,
      location,
      nearestMiss: `It last came at ${time(last.atUs)}. At ${time(successor.atUs)} came ${sayInput(successor.object)}.`,
      related: [...originsOf(replay, successor), ...originsOf(replay, last)],
      nextStep: 'Have something bring that value back, or let the pattern take the new one.',
    },
    Weight.DEAD_END + 0.5,
  );
}

function lapsed(replay: Replay, need: Need, last: Sighting): Trail {
  const { span, location } = need;
  // A command is meant to come only now and then, so what matters is why it was not given again.
  const isCommand = hasRole(payloadOf(need.wanted), 'cmd');
  return ending(
    {
      reason: 'no-overlap',
      text: `${sayNeed(need)} from ${time(span.fromUs)} on, but it came only before that.`,
      location,
      nearestMiss: `It last came at ${time(last.atUs)}, ${time(span.fromUs - last.atUs)} too early.`,
      related: [...originsOf(replay, last), viewOf(replay, last)],
      nextStep: isCommand
        ? 'Ask why not of the drive or program that should give it again.'
        : 'Inject it again in every frame, or give it a view that is held.',
    },
    Weight.DEAD_END + (isCommand ? 0 : 0.5),
  );
}

/** Only a production that leaves the attribute open can match this. */
function withOtherAttribute(wanted: Value): Value {
  return rewrite(wanted, (node) =>
    hasRole(node, 'mk.val') ? new Expression(node.cls, [Wildcard.ONE, '', Wildcard.REST]) : undefined,
  );
}
