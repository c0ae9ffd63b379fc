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
    const classes = classesOf(context.declarations, type);
    const owner = classes.find(({ cls }) => cls.memberNames.includes(name));
    const mayBeObject = type === ANY || classes[0]?.cls.kind === 'object';
    if (owner !== undefined) {
      const index = owner.cls.memberNames.indexOf(name);
      steps.push({ kind: 'member', name, index });
      type = owner.members[index]!.type;
    } else if (mayBeObject && name === 'vw') {
      steps.push({ kind: name });
      type = (classes[0] && context.declarations.viewOf(classes[0].cls)?.result) ?? ANY_VIEW;
    } else if (mayBeObject && (name === 'mks' || name === 'vws')) {
      steps.push({ kind: name });
      type = SET;
    } else {
      context.reporter.error('unknown-member', explainDeadEnd(name, type, classes), form);
      return undefined;
    }
  }
  return { steps, type };
}

/** The classes that a value of the type may have. */
function classesOf({ heads }: Declarations, type: Type): Declaration[] {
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
