import './outline.css';
import { Braces, Circle, Hash, Layers, Sigma, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { useEffect, useState } from 'react';
import type { OutlineEntry } from '../../engine/analysis/editor/outline.ts';
import { useAnalysis } from '../analysis/analysis.ts';
import { ask } from '../analysis/ask.ts';
import { useCursor } from '../editor/editor.ts';
import type { TextModel } from '../editor/monaco.ts';
import { PlaceList } from '../editor/place-list.tsx';
import { KINDS } from '../graph/kinds.ts';
import { Empty } from '../shell/empty.tsx';
import { attempt } from '../shell/notices.ts';
import { useWorkspace } from '../workspace/workspace.ts';

const ICONS: Readonly<Partial<Record<OutlineEntry['kind'], LucideIcon>>> = {
  ...Object.fromEntries(Object.entries(KINDS).map(([kind, { icon }]) => [kind, icon])),
  group: Layers,
  macro: Hash,
  class: Braces,
  operator: Sigma,
};
const NO_ENTRIES: readonly OutlineEntry[] = [];

export function OutlinePanel(): ReactNode {
  const entries = useOutline();
  const current = useCursor(({ line }) =>
    entries.findLastIndex((entry) => entry.line <= line && line <= entry.endLine),
  );
  if (entries.length === 0) return <Empty>The names that a Replicode file defines are listed here.</Empty>;
  return (
    <div className="panel outline">
      <PlaceList label="Outline" places={entries} current={current}>
        {(entry) => <Row entry={entry} />}
      </PlaceList>
    </div>
  );
}

function Row({ entry: { name, kind, detail } }: { entry: OutlineEntry }): ReactNode {
  if (kind === 'heading')
    return (
      <span className="heading" title={name}>
        {name}
      </span>
    );
  const Icon = ICONS[kind] ?? Circle;
  return (
    <>
      <Icon data-outline={kind} role="img" aria-label={kind} />
      <span title={name}>{name}</span>
      <small>{detail}</small>
    </>
  );
}

function useOutline(): readonly OutlineEntry[] {
  const model = useWorkspace((workspace) => workspace.active);
  const checked = useAnalysis((analysis) => analysis.checked);
  const [shown, show] = useState<{ model: TextModel; entries: readonly OutlineEntry[] }>();
  useEffect(() => {
    if (checked === null || model?.getLanguageId() !== 'replicode') return;
    // Answers come in the order of the questions, so the last to be shown is the latest.
    void attempt('Cannot list the outline', ask({ model }, 'outline')).then((entries = []) => show({ model, entries }));
  }, [model, checked]);
  return shown?.model === model ? shown.entries : NO_ENTRIES;
}
