/** The words of a world file: how each is written, and what it means. Errors, completion and hover all quote these. */

export type Entry = readonly [usage: string, meaning: string];

export const SECTIONS = {
  state: ['state THING.ATTRIBUTE VALUE …', 'What is true at the start, hidden parts too.'],
  sense: [
    'sense THING.ATTRIBUTE … [as VALUE] [noise SPREAD] [delay DURATION] [held]',
    'What the agent is told. An attribute alone means that of every thing.',
  ],
  on: ['on COMMAND [ARGUMENT …]', 'What a command does. The first rule whose arguments match takes it.'],
  every: ['every frame, or every DURATION', 'What changes by itself.'],
  at: ['at TIME', 'What happens once, at a set time.'],
} as const satisfies Record<string, Entry>;

export const STATEMENTS = {
  set: ['set THING.ATTRIBUTE VALUE …', 'Changes the state.'],
  add: ['add THING.ATTRIBUTE AMOUNT', 'Adds to a number, a vector or a time.'],
  unset: ['unset THING.ATTRIBUTE', 'Takes an attribute away. It then reads as nil, and is not sensed.'],
  let: ['let NAME: VALUE', 'Names a value for the rest of the block.'],
  if: ['if CONDITION …', 'Does the lines under it if all the conditions hold.'],
  else: ['else, or else if CONDITION …', 'Does the lines under it if the "if" above did not hold.'],
  for: ['for NAME: in SET', 'Does the lines under it for each element.'],
  after: ['after DURATION', 'Does the lines under it later.'],
  need: ['need CONDITION …', 'Refuses the command unless all the conditions hold.'],
  refuse: ['refuse', 'Refuses the command, and undoes what the rule has done.'],
  instead: ['instead [ARGUMENT …]', 'Tells the agent that the command was carried out with other arguments.'],
  sense: SECTIONS.sense,
  suggest: ['suggest COMMAND [ARGUMENT …]', 'Makes the agent want to give a command, as a teacher would.'],
  print: ['print VALUE …', 'Writes a line to the console.'],
  stop: ['stop', 'Ends the run.'],
} as const satisfies Record<string, Entry>;

/** The words within a line. */
export const CLAUSES = {
  frame: ['every frame', 'At the start of each frame but the first.'],
  in: STATEMENTS.for,
  as: ['as VALUE', 'Reports this, which need not be in the state.'],
  noise: ['noise SPREAD', 'Adds normal noise with that standard deviation to a number, or to each part of a vector.'],
  delay: ['delay DURATION', 'Reports it that much later, in whole frames.'],
  held: ['held', 'The reading stays true until another replaces it.'],
} as const satisfies Record<string, Entry>;

/** Beside Replicode's own. An operand in brackets is optional, and `…` stands for any number more. */
export const OPERATORS = {
  and: ['A …', 'Whether all hold.'],
  or: ['A …', 'Whether any holds.'],
  not: ['A', 'Whether it does not hold.'],
  if: ['CONDITION A B', 'A if the condition holds, or else B.'],
  abs: ['X', 'The size of a number, or the length of a vector.'],
  sign: ['X', '-1, 0 or 1.'],
  floor: ['X', 'Rounded down. A vector is rounded in each part.'],
  round: ['X', 'Rounded to the nearest whole number. A vector is rounded in each part.'],
  sqrt: ['X', 'The square root.'],
  sin: ['X', 'The sine, of radians.'],
  cos: ['X', 'The cosine, of radians.'],
  rem: ['X N', 'The remainder, from 0 up to N.'],
  clamp: ['X LOW HIGH', 'X, kept from LOW to HIGH.'],
  chance: ['P', 'True with the probability P.'],
  uniform: ['LOW HIGH', 'A random number from LOW up to HIGH.'],
  roll: ['LOW HIGH', 'A random whole number from LOW to HIGH, both included.'],
  normal: ['MEAN SPREAD', 'A random number from a normal distribution with that standard deviation.'],
  pick: ['SET', 'A random element, or nil if there is none.'],
  shuffle: ['SET', 'The elements in a random order.'],
  all: ['ATTRIBUTE [VALUE]', 'The set of things that have the attribute, with that value if one is given.'],
  new: ['NAME', 'A new thing without attributes. The string NAME and a number make its name.'],
  rotated: ['VECTOR ANGLE', 'A vec2 or vec3, turned anticlockwise about the z axis by that many radians.'],
  range: ['LOW HIGH', 'The set of whole numbers from LOW to HIGH, both included.'],
  count: ['SET', 'The number of elements.'],
  has: ['SET X', 'Whether X is an element.'],
  nth: ['SET N', 'The element at N, counting from 0, or nil.'],
  first: ['SET', 'The first element, or nil.'],
  rest: ['SET', 'All but the first element.'],
  with: ['SET X', 'The set with X added at its end.'],
  without: ['SET X', 'The set with every X taken out.'],
} as const satisfies Record<string, Entry>;

export type WorldOperator = keyof typeof OPERATORS;

export function isKey<Table extends object>(table: Table, name: string): name is keyof Table & string {
  return Object.hasOwn(table, name);
}

export function operandRange(name: WorldOperator): [least: number, most: number] {
  const operands = OPERATORS[name][0].split(' ');
  return [operands.filter((each) => /^\w/.test(each)).length, operands.includes('…') ? Infinity : operands.length];
}
