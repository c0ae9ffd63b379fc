import {
  Activity,
  Boxes,
  ChevronDown,
  ChevronRight,
  CircleCheck,
  Combine,
  Eye,
  Flag,
  GitFork,
  GraduationCap,
  MessageSquareText,
  Pencil,
  PowerOff,
  ShieldAlert,
  Target,
  TriangleAlert,
  Zap,
  type LucideIcon,
} from 'lucide-react';
import { memo, type ReactNode, type RefObject } from 'react';
import type { Row, Sheet } from '../../engine/run/recording/timeline/rows.ts';
import { useQuery } from '../recording/use-query.ts';
import { useCursorTime } from '../recording/use-time.ts';
import { fold } from './gestures.ts';
import type { Colour } from './pen.ts';
import { UNIT_PX } from './scale.ts';
import { useView } from './view.ts';

/** By the key of a lane, or else by its kind. */
const ICONS: Readonly<Record<string, readonly [LucideIcon, Colour]>> = {
  Commands: [Zap, 'command'],
  Learning: [GraduationCap, 'accent'],
  Countermeasures: [ShieldAlert, 'warning'],
  'Shed drives': [PowerOff, 'warning'],
  Compaction: [Combine, 'model'],
  Problems: [TriangleAlert, 'warning'],
  'Your changes': [Pencil, 'accent'],
  Goals: [Flag, 'goal'],
  Decisions: [GitFork, 'model'],
  Outcomes: [CircleCheck, 'success'],
  Probes: [MessageSquareText, 'muted'],
  drive: [Target, 'drive'],
  load: [Activity, 'fact'],
  state: [Boxes, 'state'],
};

export function idOfRow(position: number): string {
  return `timeline-row-${position}`;
}

/** Each fact's title comes with its value at the cursor. */
export const RowTitles = memo(function RowTitles({
  sheet,
  panel,
}: {
  sheet: Sheet;
  panel: RefObject<Element | null>;
}): ReactNode {
  const keys = sheet.rows.flatMap(({ key, kind }) => (kind === 'fact' || kind === 'load' ? key : []));
  const { data, isLoading } = useQuery(panel, 'timelineReadings', [keys, useCursorTime(panel)]);
  const focused = useView((view) => view.row?.key);
  return sheet.rows.map((row) => (
    <RowTitle
      key={row.key}
      row={row}
      count={sheet.count}
      reading={data?.[row.key]}
      isBusy={isLoading}
      isFocused={row.key === focused}
    />
  ));
});

interface Props {
  readonly row: Row;
  readonly count: number;
  readonly reading: string | undefined;
  readonly isBusy: boolean;
  readonly isFocused: boolean;
}

function RowTitle({ row: { series: _series, ...row }, count, reading, isBusy, isFocused }: Props): ReactNode {
  const isSection = row.kind === 'section';
  const chevron = [row.isFolded ? ChevronRight : ChevronDown, 'muted'] as const;
  const [Icon, colour] = isSection ? chevron : (ICONS[row.key] ?? ICONS[row.kind] ?? [Eye, 'fact']);
  const choose = (): void => {
    useView.setState({ row, item: null });
    if (isSection) fold(row.section);
  };
  return (
    <div
      id={idOfRow(row.position)}
      className="timeline-row"
      role="treeitem"
      aria-level={isSection || row.section === 'Agent' ? 1 : 2}
      aria-posinset={row.position + 1}
      aria-setsize={count}
      aria-expanded={isSection ? !row.isFolded : undefined}
      aria-selected={isFocused}
      aria-busy={isBusy}
      style={{ top: row.top * UNIT_PX, height: row.height * UNIT_PX }}
    >
      <div title={row.kind === 'drive' ? `The drive ${row.title}` : row.title} onClick={choose}>
        <Icon style={{ color: `var(--${colour})` }} />
        <span>{row.title}</span> <small>{isSection ? row.count.toLocaleString('en') : reading}</small>
      </div>
    </div>
  );
}
