import type { ReactNode } from 'react';
import type { GraphNode } from '../../engine/analysis/graph/graph.ts';
import type { GroupAt, ViewAt } from '../../engine/run/recording/memory-queries.ts';
import { useAnalysis } from '../analysis/analysis.ts';
import { PlaceLink } from '../editor/place-link.tsx';
import { WhyLink, WhyNotLink } from '../explain/links.tsx';
import { LOOKS } from '../shell/looks.ts';

const SYNCS = ['once', 'periodic', 'hold', 'axiom', 'copy'];
const UNDER = { sln_thr: 'Not salient', act_thr: 'Not active', vis_thr: 'Not seen' } as const;
const FIGURE = new Intl.NumberFormat('en', { maximumFractionDigits: 2, notation: 'compact' });

/** The graph knows a model for a requirement or a drive, and has its reading. */
function useNode({ label }: ViewAt): GraphNode | undefined {
  return useAnalysis(({ graph }) => (label === null ? undefined : graph?.nodes.find(({ key }) => key === label)));
}

export function ViewCells({ view, isRaw }: { view: ViewAt; isRaw: boolean }): ReactNode {
  const { kind, words, text, sln, level, res, sync, under } = view;
  const { icon: Icon, style } = LOOKS[useNode(view)?.kind ?? kind];
  const mark = under && <span title={`${UNDER[under]}: not above ${under}`}>▽</span>;
  return (
    <>
      <span title={isRaw ? text : words} style={style}>
        <Icon /> {isRaw ? <code>{text}</code> : words}
      </span>
      <span>
        {level === null && mark}
        {FIGURE.format(sln)}
      </span>
      <span>
        {level !== null && mark}
        {level !== null && FIGURE.format(level)}
      </span>
      <span>{res === null ? '∞' : FIGURE.format(res)}</span>
      <span>{SYNCS[sync] ?? sync}</span>
    </>
  );
}

export function ViewDetails({ view, group, isRaw }: { view: ViewAt; group: GroupAt; isRaw: boolean }): ReactNode {
  const { kind, words, text, label, location, seq, under } = view;
  const reading = useNode(view)?.reading;
  const acts = label !== null && (kind === 'model' || kind === 'state' || kind === 'program');
  return (
    <section className="view-details" aria-label="Selected view" tabIndex={0}>
      <div className="line">
        {seq !== null && <WhyLink seq={seq} />}
        {acts && <WhyNotLink name={label} />}
        {location && <PlaceLink place={location} />}
        <span className="muted">sync {SYNCS[view.sync] ?? view.sync}</span>
        {under && (
          <span className="warning">
            {UNDER[under]}: {under} is {group.numbers[under]}
          </span>
        )}
      </div>
      {!isRaw && <p>{reading ?? words}</p>}
      <code>{text}</code>
    </section>
  );
}
