/** The paths that are compacted at the cursor. The members of each keep their cards, and are joined into one shape. */
import { Combine } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Drawing } from '../../engine/analysis/graph/drawing.ts';
import type { GraphNode } from '../../engine/analysis/graph/graph.ts';
import { routeOf } from '../../engine/analysis/graph/routes.ts';
import { countOf } from '../shell/words.ts';
import { useActivity } from './activity.ts';
import { outlinesOf } from './overview.tsx';

export function Generators({ drawing }: { drawing: Drawing }): ReactNode {
  return useActivity(({ paths }) => paths).map((path) => {
    const cards = path.flatMap((key) => drawing.cards.get(key) ?? []);
    const links = cards
      .slice(1)
      .map(({ node }, at) => routeOf(drawing, { kind: 'predicts', source: cards[at]!.node.key, target: node.key }));
    const outline = outlinesOf(cards) + links.join('');
    return (
      <g key={path.join(' ')} className="generator">
        <path className="rim" d={outline} />
        <path className="body" d={outline} />
      </g>
    );
  });
}

export function MemberBadge({ node: { key } }: { node: GraphNode }): ReactNode {
  const path = useActivity(({ paths }) => paths.find((members) => members.includes(key)));
  if (path === undefined) return null;
  return (
    <span title={`Compacted into one generator: ${path.join(' → ')}`}>
      <Combine role="img" aria-label="Compacted" /> {path.indexOf(key) + 1}/{path.length}
    </span>
  );
}

export function GeneratorNote(): ReactNode {
  const paths = useActivity((activity) => activity.paths);
  if (paths.length === 0) return null;
  return (
    <p>
      {countOf(paths.flat().length, 'model')} compacted into {countOf(paths.length, 'generator')}
    </p>
  );
}
