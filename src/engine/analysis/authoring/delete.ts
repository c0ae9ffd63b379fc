/** Deletes a definition, and says beforehand what would not compile without it. */
import type { Location } from '../../language/diagnostic.ts';
import type { SyntaxTree } from '../../language/syntax/tree.ts';
import { counted } from '../../language/wording.ts';
import type { Analysis } from '../editor/analysis.ts';
import type { Refusal } from '../editor/changes.ts';
import { mentionsIn } from '../editor/mentions.ts';
import { capital } from '../lint/text/words.ts';
import type { Editing } from './editing.ts';
import type { Ref } from './gesture.ts';
import { spellsAny } from './needs.ts';
import { checkWritable } from './placement.ts';
import { orRefusal, refuse } from './refusal.ts';
import { instancesOf, subjectAt, subjectOf, titleOf, type Subject, type SubjectKind } from './subjects.ts';

export interface Dependent {
  readonly name: string | undefined;
  readonly kind: SubjectKind;
  readonly location: Location;
}

export function dependentOf({ name, kind, tree, node }: Subject): Dependent {
  return { name, kind, location: tree.locateNode(node) };
}

/** All that names the definition, and all that names those, in the order of the text. */
export function previewDelete(
  analysis: Analysis,
  _tree: SyntaxTree,
  ref: Ref,
): { readonly dependents: readonly Dependent[] } | Refusal {
  return orRefusal(() => {
    const { dependents } = fallout(analysis, subjectOf(analysis, ref));
    return { dependents: dependents.map(dependentOf) };
  });
}

export function deleteSubject(editing: Editing, subject: Subject, choice: 'delete' | 'keep' | undefined): void {
  const { own, dependents } = fallout(editing.analysis, subject);
  const [first] = dependents;
  if (first && choice === undefined) {
    const others = dependents.length > 1 ? ` and ${counted(dependents.length - 1, 'other')}` : '';
    refuse(`${capital(titleOf(subject))} is needed by ${titleOf(first)}${others}.`);
  }
  editing.cut(choice === 'delete' ? [...own, ...dependents] : own);
}

/** An instance with no label of its own is a part of its program. */
function fallout(analysis: Analysis, subject: Subject): { own: Subject[]; dependents: Subject[] } {
  checkWritable(subject.tree);
  const own = [
    subject,
    ...(subject.kind === 'program' ? instancesOf(analysis, subject).filter(({ name }) => !name) : []),
  ];
  const gone = new Map(own.map((each) => [each.tree.site(each.node), each]));
  const names = new Map<string, Set<string>>();
  const lose = ({ name, kind }: Subject): void => {
    const meaning = kind === 'command' ? 'function' : kind === 'macro' ? 'macro' : 'label';
    if (name !== undefined) names.set(name, (names.get(name) ?? new Set<string>()).add(meaning));
  };
  lose(subject);
  // A macro may stand above what it names, and be used above itself, so one pass may not find all.
  for (let isOpen = true; isOpen;) {
    isOpen = false;
    for (const item of analysis.names.items) {
      if (gone.has(item.tree.site(item.node)) || !spellsAny(item, names)) continue;
      if (!mentionsIn(analysis, item).some(({ name, kind, declares }) => !declares && names.get(name)?.has(kind)))
        continue;
      const dependent = subjectAt(analysis, item);
      gone.set(item.tree.site(item.node), dependent);
      lose(dependent);
      isOpen = true;
    }
  }
  return { own, dependents: [...gone.values()].slice(own.length) };
}
