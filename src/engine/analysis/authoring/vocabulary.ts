/** The names that a form can complete. */
import { once } from 'es-toolkit';
import { BUNDLED_FILES } from '../../language/library.ts';
import type { Analysis } from '../editor/analysis.ts';
import { subjectAt, type SubjectKind } from './subjects.ts';

export interface Word {
  readonly name: string;
  readonly kind: SubjectKind | 'class' | 'variable';
}

const libraryNames = once(() => {
  const declarations = [...BUNDLED_FILES.values()].join('\n').matchAll(/^(?:!dfn \((\w+)|(\w+):\()/gm);
  return new Set(Array.from(declarations, ([, command, label]) => command ?? label));
});

/** A project's copy of the bundled classes holds many names that its author never chose. */
export function isOwnName(name: string): boolean {
  return !name.startsWith('_') && !libraryNames().has(name);
}

/** The author's own come first, and of those the latest. */
export function vocabulary(analysis: Analysis): Word[] {
  const { functions, heads } = analysis.names.declarations;
  const named: Word[] = [
    ...[...functions.keys()].map((name) => ({ name, kind: 'command' as const })),
    ...[...analysis.labels].map(([name, item]) => ({ name, kind: subjectAt(analysis, item).kind })),
  ].toReversed();
  return [
    ...named.filter(({ name }) => isOwnName(name)),
    ...named.filter(({ name }) => !isOwnName(name)),
    ...[...heads.keys()].map((name) => ({ name, kind: 'class' as const })),
    ...[...analysis.macros.keys()].map((name) => ({ name, kind: 'macro' as const })),
  ].filter(({ name }) => !name.startsWith('_'));
}
