/** The definition that a gesture is about. */
import type { Definition } from '../../language/program.ts';
import { didYouMean } from '../../language/spelling.ts';
import { NodeFlag, NodeKind } from '../../language/syntax/tree.ts';
import { quote } from '../../language/wording.ts';
import { isProgram, type ObjectValue } from '../../terms/value.ts';
import { labelOf, type Analysis } from '../editor/analysis.ts';
import { firstWord, isDirective, itemAt, type Written } from '../editor/syntax.ts';
import { schemaOf, type SchemaKind } from '../schemas.ts';
import type { Ref } from './gesture.ts';
import { checkWritable } from './placement.ts';
import { refuse } from './refusal.ts';

export type SubjectKind = SchemaKind | 'entity' | 'attribute' | 'command' | 'group' | 'program' | 'object' | 'macro';

export interface Subject extends Written {
  readonly kind: SubjectKind;
  readonly name: string | undefined;
  /** Not for a command or a macro, nor for what is too broken to have one. */
  readonly object: ObjectValue | undefined;
}

const KINDS: Readonly<Record<string, SubjectKind | undefined>> = { ent: 'entity', ont: 'attribute', grp: 'group' };

export function subjectAt(analysis: Analysis, { tree, node }: Written): Subject {
  const item = { tree, node };
  if (tree.kind(node) === NodeKind.Directive) {
    const name = firstWord(item) ?? firstWord({ tree, node: node + 1 });
    return { ...item, kind: isDirective(item, 'dfn') ? 'command' : 'macro', name, object: undefined };
  }
  const object = analysis.objectOf(item);
  const plain = isProgram(object) ? 'program' : (KINDS[analysis.objectOf(item)?.cls.role ?? ''] ?? 'object');
  return { ...item, kind: object?.cls.isSchema ? schemaOf(object).kind : plain, name: labelOf(item), object };
}

export function subjectOf(analysis: Analysis, ref: Ref): Subject {
  if (typeof ref === 'string') {
    const item = analysis.labels.get(ref) ?? analysis.functionNamed(ref);
    if (item === undefined) refuse(`Nothing is named ${quote(ref)}.${didYouMean(ref, analysis.labels.keys())}`);
    return subjectAt(analysis, item);
  }
  const tree = analysis.tree(ref.file);
  const offset = tree?.offset(ref.line, ref.column) ?? 0;
  const node = tree && itemAt(tree, offset);
  const isThere = tree && node !== undefined && offset <= tree.end(node);
  if (isThere && (tree.kind(node) === NodeKind.Definition || isDirective({ tree, node }, 'dfn')))
    return subjectAt(analysis, { tree, node });
  return refuse(`There is no definition at line ${ref.line}.`);
}

export function titleOf({ tree, node, name, kind }: Subject): string {
  return name === undefined ? `the ${kind} at line ${tree.locateNode(node).line}` : quote(name);
}

/** The subject, if its text may be changed. */
export function editable(subject: Subject): Subject {
  const { tree, node } = subject;
  checkWritable(tree);
  if (tree.has(node, NodeFlag.Faulty)) refuse(`Mend the syntax of ${titleOf(subject)} first.`);
  return subject;
}

export function definitionOf({ names }: Analysis, object: ObjectValue | undefined): Definition | undefined {
  return names.definitions.find((each) => each.object === object);
}

/** The `ipgm`s that run a program. */
export function instancesOf(analysis: Analysis, { object }: Subject): Subject[] {
  return analysis.names.definitions
    .filter((each) => each.object.cls.role === 'ipgm' && each.object.members[0] === object)
    .map((each) => subjectAt(analysis, analysis.writtenAt(each.object.site)));
}
