/** What each name in a stretch of text is, for editors to colour by meaning. */
import type { SyntaxTree } from '../../language/syntax/tree.ts';
import type { Analysis } from './analysis.ts';
import { COLOUR_KINDS } from './colour-legend.ts';
import { kindOfDefinition, kindOfHead, type NameKind } from './describe.ts';
import { calleeNamed } from './macro-syntax.ts';
import { mentionsIn, type Mention } from './mentions.ts';
import { isHead, itemsWithin } from './syntax.ts';

/** Five numbers to a name, in the relative encoding that the Language Server Protocol and Monaco share. */
export function colours(analysis: Analysis, tree: SyntaxTree, start: number, end: number): number[] {
  const data: number[] = [];
  let previous = { line: 1, column: 1 };
  for (const node of itemsWithin(tree, start, end)) {
    for (const mention of mentionsIn(analysis, { tree, node })) {
      if (mention.end < start || mention.start > end) continue;
      const place = tree.locate(mention.start, mention.end);
      const columns = place.column - (place.line === previous.line ? previous.column : 1);
      const kind = COLOUR_KINDS.indexOf(kindOf(analysis, mention));
      data.push(place.line - previous.line, columns, mention.name.length, kind, Number(mention.declares));
      previous = place;
    }
  }
  return data;
}

function kindOf(analysis: Analysis, { kind, name, tree, node }: Mention): NameKind {
  switch (kind) {
    case 'label':
      return kindOfDefinition(analysis, analysis.labels.get(name)!);
    case 'head':
    case 'macro': {
      // An alias such as `+` looks like what it stands for.
      const callee = calleeNamed(analysis, name);
      return callee !== undefined && 'cls' in callee ? kindOfHead(callee) : kind === 'head' ? 'class' : kind;
    }
    case 'local':
      return 'variable';
    case 'function':
      return 'command';
    case 'keyword':
      return isHead(tree, node) ? 'operator' : kind;
    case 'own':
      return 'object';
    case 'parameter':
    case 'member':
      return kind;
  }
}
