/** Resolves the steps of a path such as `this.vw.ijt`. */
import type { PathStep } from '../../terms/value.ts';
import type { Declaration, Declarations } from '../preprocess/declarations.ts';
import type { Form } from '../preprocess/form.ts';
import { didYouMean } from '../spelling.ts';
import { ANY, ANY_VIEW, describeType, SET, type Type } from '../types.ts';
import { quote } from '../wording.ts';
import type { Context } from './context.ts';

const MOST_LISTED = 12;

/** The name that a path starts at, then its steps. The dot of the prefix `mk.` separates nothing. */
export function splitPath(text: string): [root: string, ...steps: string[]] {
  const dot = text.indexOf('.', text.startsWith('mk.') ? 'mk.'.length : 0);
  return dot <= 0 ? [text] : [text.slice(0, dot), ...text.slice(dot + 1).split('.')];
}

/** The steps and the type that they lead to, or `undefined` after reporting the step that leads nowhere. */
export function followPath(
  context: Context,
  form: Form,
  rootType: Type,
  names: readonly string[],
): { steps: PathStep[]; type: Type } | undefined {
  const steps: PathStep[] = [];
  let type = rootType;
  for (const name of names) {
    const next = takeStep(context.declarations, type, name);
    if (next === undefined) {
      context.reporter.error('unknown-member', explainDeadEnd(name, type, classesOf(context.declarations, type)), form);
      return undefined;
    }
    steps.push(next.step);
    type = next.type;
  }
  return { steps, type };
}

export interface TakenStep {
  readonly step: PathStep;
  readonly type: Type;
  /** The class that has the member. */
  readonly owner?: Declaration;
}

/** Where one step from a value of the type leads, if anywhere. */
export function takeStep(declarations: Declarations, type: Type, name: string): TakenStep | undefined {
  const classes = classesOf(declarations, type);
  const owner = classes.find(({ cls }) => cls.memberNames.includes(name));
  if (owner !== undefined) {
    const index = owner.cls.memberNames.indexOf(name);
    return { step: { kind: 'member', name, index }, type: owner.members[index]!.type, owner };
  }
  if (type !== ANY && classes[0]?.cls.kind !== 'object') return undefined;
  if (name === 'mks' || name === 'vws') return { step: { kind: name }, type: SET };
  if (name !== 'vw') return undefined;
  return { step: { kind: name }, type: (classes[0] && declarations.viewOf(classes[0].cls)?.result) ?? ANY_VIEW };
}

/** The classes that a value of the type may have. */
export function classesOf({ heads }: Declarations, type: Type): Declaration[] {
  const names = type === ANY_VIEW ? ['view', 'pgm_view', 'grp_view'] : [type.className];
  return names.flatMap((name) => heads.get(name) ?? []);
}

function explainDeadEnd(name: string, type: Type, classes: readonly Declaration[]): string {
  if (type === ANY) {
    return `The class of what comes before ${quote(`.${name}`)} is not known. Give the variable one, as in x#vec3:.`;
  }
  const members = [...new Set(classes.flatMap(({ cls }) => cls.memberNames))];
  const advice =
    didYouMean(name, members) ||
    (members.length > 0
      ? ` It has: ${members.slice(0, MOST_LISTED).join(', ')}${members.length > MOST_LISTED ? ', …' : '.'}`
      : '');
  const owner = type === ANY_VIEW ? 'a view' : describeType(type);
  return `There is no member ${quote(name)} in ${owner}.${advice}`;
}
