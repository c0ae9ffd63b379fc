/** Why a command that the agent chose was not carried out. */
import type { MemoryObject } from '../../executive/object.ts';
import { counted } from '../../language/wording.ts';
import { payloadOf } from '../../reasoning/fact-pattern.ts';
import { Model } from '../../reasoning/model.ts';
import { Expression, hasRole, isSet, membersOf, partsOf, Wildcard, type Site, type Value } from '../../terms/value.ts';
import type { Order } from './chronicle.ts';
import { filled, mayMatch, nearest, sayDifferences } from './difference.ts';
import { sideOf } from './firing-faults.ts';
import { productionsIn, wishesFor, type Production } from './producers.ts';
import { whyNotProgram } from './programs.ts';
import type { Replay } from './replay.ts';
import { alsoSee, ending, likeliest, seeFirst, via, type Trail } from './trail.ts';
import { say, time } from './words.ts';

interface Ejector {
  readonly program: MemoryObject;
  readonly pattern: Value;
  readonly skeleton: Value;
}

/** The programs' patterns that take goals on commands. */
function ejectorsIn({ executive }: Replay): Ejector[] {
  return executive.objects.definitions
    .filter(({ cls }) => cls.role === 'pgm')
    .flatMap((program) =>
      membersOf(program.members[1]).map((pattern) => ({ program, pattern, skeleton: partsOf(pattern)[0] ?? null })),
    )
    .filter(({ skeleton }) => hasRole(payloadOf(filled(skeleton)), 'goal'));
}

export function whyUnsent(replay: Replay, { goal, by, atUs }: Order): Trail {
  const { places, executive } = replay;
  const command = goal.target.payload;
  const model = replay.schemaOf(replay.objectsOf('mdl').find(({ id }) => id === by));
  const location = model instanceof Model ? sideOf(replay, model, 'left').location : undefined;
  const link = {
    text: `At ${time(atUs)} ${model?.object.name ?? 'a model'} chose ${say(command)}, but it was never carried out.`,
    location,
  };
  const written = { text: 'the command in the model', location };
  const ejectors = ejectorsIn(replay);
  const sentBy = (program: MemoryObject): Production[] =>
    productionsIn(replay).filter((each) => each.program === program && hasRole(payloadOf(each.outline), 'cmd'));
  const [senders, readers] = [
    ejectors.filter(({ program }) => sentBy(program).length > 0),
    ejectors.filter(({ program }) => sentBy(program).length === 0),
  ];
  const isTaker = ({ skeleton }: Ejector): boolean => mayMatch(filled(skeleton), goal.object);
  const fact = new Expression(executive.objects.classNamed('fact'), [command, Wildcard.REST]);
  const trails = senders.filter(isTaker).map((taker) => {
    const sent = sentBy(taker.program);
    const wishes = wishesFor(sent[0]?.product ?? null, fact);
    const trail = whyNotProgram(replay, taker.program, { fromUs: atUs, toUs: replay.nowUs }, wishes);
    return via(
      { text: `${taker.program.name} takes such goals.`, location: places.of(taker.pattern) },
      trail?.cause.reason === 'ill-typed'
        ? seeFirst(trail, [
            written,
            { text: `the pattern of ${taker.program.name}`, location: places.of(taker.pattern) },
          ])
        : (trail ?? whyNothingCame(replay, taker, sent, command)),
    );
  });
  const slip = misshapen(replay, senders, command);
  const closest = nearest(goal.object, senders, ({ skeleton }) => filled(skeleton));
  const unanswered = ending({
    reason: 'not-sent',
    text: `No program answers goals on ${say(command)}, so nothing sends it.`,
    location,
    nearestMiss:
      closest &&
      `${closest.program.name} takes other goals: in this one, ${sayDifferences(filled(closest.skeleton), goal.object)}.`,
    related: [
      ...(closest ? [{ text: `the pattern of ${closest.program.name}`, location: places.of(closest.pattern) }] : []),
      ...readers.filter(isTaker).map(({ program }) => ({
        text: `${program.name} takes the goal, but sends nothing`,
        location: places.member(program, 3),
      })),
    ],
    nextStep: `Add a program in ${goal.object.views[0]?.host.name ?? 'primary'} that matches the goal and sends the command.`,
  });
  return via(link, likeliest(trails) ?? (slip && alsoSee(slip, [written])) ?? unanswered);
}

/** A program is there for this very command, and has another count of arguments. */
function misshapen({ places }: Replay, senders: readonly Ejector[], command: Value): Trail | undefined {
  const [name, args] = partsOf(command);
  for (const { program, pattern, skeleton } of senders) {
    const [taken, expected] = partsOf(payloadOf(partsOf(payloadOf(filled(skeleton)))[0]));
    if (say(taken) !== say(name) || !isSet(expected) || expected.length === membersOf(args).length) continue;
    return ending({
      reason: 'arguments-differ',
      text: `${program.name} takes ${say(name)} with ${counted(expected.length, 'argument')}, but the goal is on ${say(command)}.`,
      location: places.of(pattern),
      nextStep: 'Give the command the same arguments in the program and in the model.',
    });
  }
  return undefined;
}

/** The program fired on the goal. */
function whyNothingCame(replay: Replay, { program }: Ejector, sent: readonly Production[], command: Value): Trail {
  const location = replay.places.of(sent[0]?.code) ?? replay.places.member(program, 3);
  const text = `${program.name} fired, but nothing came of its production for ${say(command)}.`;
  return (
    (sent[0] && refused(replay, sent[0])) ??
    ending({
      reason: 'not-sent',
      text,
      location,
      nextStep: 'Make it send the command, or inject its fact with a view.',
    })
  );
}

export function refused(replay: Replay, { program, code }: Production): Trail | undefined {
  const [refusal] = replay.instancesOf(program).flatMap(({ id }) => replay.chronicle.refusals.get(id) ?? []);
  if (refusal === undefined || code.cls.role !== 'cmd') return undefined;
  const site = replay.refusalSites.get(refusal);
  if (site !== undefined) return refusedByWorld(replay, `${refusal.command} at ${time(refusal.atUs)}`, site);
  return ending({
    reason: 'refused',
    text: `${program.name} sent ${refusal.command} at ${time(refusal.atUs)}, and the device refused it.`,
    location: replay.places.of(code),
    nextStep: 'Check the setting io_device, and the name and arguments of the command.',
  });
}

function refusedByWorld({ recipe: { program }, places }: Replay, command: string, site: Site): Trail {
  const rules = program.world?.commands ?? [];
  const [fault, nextStep] =
    site === 0
      ? ['it has no rule for that command', 'Add a rule for it to the world, with "on".']
      : rules.some((rule) => rule.site === site)
        ? ['no rule takes those arguments', 'Give the command the same arguments in the world and in the model.']
        : ['its rule did not allow it', 'Give the model a requirement that says when it works, or change the rule.'];
  const location = places.at(site || (rules.at(-1)?.site ?? 0));
  return ending({ reason: 'refused', text: `The world refused ${command}: ${fault}.`, location, nextStep });
}
