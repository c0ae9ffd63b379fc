/** A world for tests, made of programs. It keeps its own state, of which the agent sees only the readings. */
import { binders, lines, program, VARIABLE, type Action } from './test-text.ts';

const WORLD_CLOCK = `
take_turns:(pgm [(ptn At: []) (ptn State: [])] ${lines(['(ptn (fact Deed:(cmd ::) After: ::) [])'])}
${lines(['(>= After At)', '(< After (+ At 100ms))'])}
${lines(['(inj [(turn At Deed State 1) [SYNC_ONCE now 1 1 world nil]])'])}
1) |[]
take_sequel:(pgm [(ptn At: [])] ${lines(['(ptn (sequel From: State: :) [])'])}
${lines(['(= From At)'])}
${lines(['(inj [(scene (+ At 100ms) State 1) [SYNC_ONCE (+ At 100ms) 1 1 world nil]])'])}
1) |[]
${program(
  'open_frame',
  ['(scene At: State: :)'],
  [],
  [
    '(inj [(ins take_turns [At State] RUN_ALWAYS 0us VOLATILE SILENT) [SYNC_ONCE now 0 2 senses nil 1]])',
    '(inj [(ins take_sequel [At] RUN_ONCE 0us VOLATILE SILENT) [SYNC_ONCE now 0 2 world nil 1]])',
    '(inj [(sequel At State 1) [SYNC_ONCE (+ At 95ms) 1 1 world nil]])',
  ],
  'world',
)}`;

/** A slot is an object and an attribute. The world's state holds one value for each. */
export function worldPrograms(actions: readonly Action[], slots: readonly string[], axioms: readonly string[]): string {
  const rules = actions.flatMap((action) => groundings(action, slots, axioms));
  return [WORLD_CLOCK, ...rules.map((rule, i) => ruleFor(`rule_${i}`, rule, slots))].join('\n');
}

/** Each place in the pattern gets a variable of its own, and guards compare them. */
function ruleFor(
  name: string,
  { command, needs = [], gives, forward = [], given = [] }: Action,
  slots: readonly string[],
): string {
  const [verb, ...args] = command.split(' ');
  const places = new Map<string, string>();
  const guards: string[] = [];
  const expect = (place: string, word: string): void => {
    if (/^[A-Z]/.test(word) && !places.has(word)) places.set(word, place);
    else guards.push(`(= ${place} ${word})`);
  };
  for (const [i, word] of args.entries()) expect(`A${i}`, word);
  for (const need of needs) expect(`V${slots.indexOf(slotOf(need))}`, valueOf(need));
  const resolve = (text: string): string => text.replaceAll(VARIABLE, (word) => places.get(word) ?? word);
  for (const [, variable = '', code = ''] of forward.map((guard) => /^(\w+):(.*)/.exec(guard) ?? [])) {
    places.set(variable, resolve(code));
  }
  const next = slots.map((slot, i) => resolve(valueOf(gives.find((give) => slotOf(give) === slot) ?? `V${i}`)));
  const deed = `(cmd ${verb} [${binders(args.map((_, i) => `A${i}`))}] :)`;
  const turn = `(turn At: ${deed} [${binders(slots.map((_, i) => `V${i}`))}] :)`;
  const sequel = `(inj [(sequel At [${next.join(' ')}] 1) [SYNC_ONCE now 1 1 world nil]])`;
  return program(name, [turn], [...guards, ...given].map(resolve), [sequel], 'world');
}

export function slotOf(claim: string): string {
  return claim.replace(/ \S+$/, '');
}

export function valueOf(claim: string): string {
  return claim.slice(claim.lastIndexOf(' ') + 1);
}

/** The action once for each way to fill in the objects that it needs. Needs that are axioms are used up. */
function groundings(action: Action, slots: readonly string[], axioms: readonly string[]): Action[] {
  const { needs = [], gives, command, given = [] } = action;
  const need = needs.find((each) => !slots.includes(slotOf(each)));
  if (need === undefined) return [action];
  const words = need.split(' ');
  return [...slots, ...axioms].flatMap((candidate) => {
    const pairs = candidate.split(' ').map((value, i) => [words[i] ?? '', value] as const);
    if (pairs.some(([word, value]) => word !== value && !/^[A-Z]/.test(word))) return [];
    const values = new Map(pairs);
    const fill = (text: string): string => text.replaceAll(VARIABLE, (word) => values.get(word) ?? word);
    const rest = needs.map(fill).filter((each) => each !== candidate);
    const filled = { ...action, command: fill(command), needs: rest, gives: gives.map(fill), given: given.map(fill) };
    return groundings(filled, slots, axioms);
  });
}
