import { csvCell } from '../recording/export-events.ts';
import type { RunSummary } from '../summary.ts';
import { prioritiesOf } from './measures.ts';
import type { Outcomes } from './outcome.ts';
import { runsOf, settingsOfRun, variantOfRun, type Plan } from './plan.ts';

type Cell = string | number | undefined;

const FIGURES: Readonly<Record<string, (summary: RunSummary) => Cell>> = {
  work: ({ work }) => work,
  mean_lateness_us: ({ meanLatenessUs }) => meanLatenessUs,
  worst_lateness_us: ({ worstLatenessUs }) => worstLatenessUs,
  predictions_held: ({ predictions }) => predictions.held,
  predictions_failed: ({ predictions }) => predictions.failed,
  models_learned: ({ modelsLearned }) => modelsLearned,
};
const DRIVE_COUNTS = ['raised', 'met', 'missed', 'shed'] as const;

export function printCsv(rows: readonly (readonly Cell[])[]): string {
  return rows.map((cells) => `${cells.map(csvCell).join(',')}\r\n`).join('');
}

/** A line for each run, with counts as they are, so that any statistic can be taken from it. */
export function runsAsCsv(plan: Plan, outcomes: Outcomes): string {
  const swept = Object.keys(plan.variants[0]?.point ?? {}).filter((name) => name !== 'seed');
  const priorities = prioritiesOf([...outcomes.values()].flatMap((each) => ('summary' in each ? each.summary : [])));
  const columns = [
    ...Object.entries(FIGURES),
    ...priorities.flatMap((priority) =>
      DRIVE_COUNTS.map((count) => {
        const read = ({ drives }: RunSummary): Cell => drives.find((each) => each.priority === priority)?.[count] ?? 0;
        return [`drives_${count}_${priority}`, read] as const;
      }),
    ),
  ];
  const lines = runsOf(plan).map((run): Cell[] => {
    const { policy, point } = variantOfRun(plan, run);
    const outcome = outcomes.get(run);
    return [
      policy ?? undefined,
      ...swept.map((name) => point[name]),
      settingsOfRun(plan, run).seed,
      outcome?.status,
      ...columns.map(([, read]) => (outcome && 'summary' in outcome ? read(outcome.summary) : undefined)),
      outcome && 'reason' in outcome ? outcome.reason : undefined,
    ];
  });
  return printCsv([['policy', ...swept, 'seed', 'status', ...columns.map(([name]) => name), 'reason'], ...lines]);
}
