import { range } from 'es-toolkit';
import { Flame } from 'lucide-react';
import type { ReactNode } from 'react';
import type { GraphNode } from '../../engine/analysis/graph/graph.ts';
import { useHeat } from '../profiler/heat.ts';
import { printShare } from '../profiler/words.ts';
import { useActivity } from './activity.ts';

/** Its share of the profile, with a flame for each level. */
export function HeatBadge({ node }: { node: GraphNode }): ReactNode {
  const heat = useHeat(({ byName }) => byName.get(node.key));
  const isOwnRun = useActivity(({ counts }) => counts !== null);
  if (heat === undefined || !isOwnRun) return null;
  return (
    <div className="badges heat" data-level={heat.level}>
      <span role="img" aria-label={heat.words} title={heat.words}>
        {range(heat.level).map((at) => (
          <Flame key={at} />
        ))}
        {printShare(heat.share)}
      </span>
    </div>
  );
}
