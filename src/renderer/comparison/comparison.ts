/** Comparing the countermeasures on the current Masterplan, in processes of their own so that a run can go on beside it. */
import { create } from 'zustand';
import { compareRuns, type Comparison, type Row } from '../../engine/run/comparison/comparison.ts';
import type { Outcome, Outcomes } from '../../engine/run/comparison/outcome.ts';
import { DEFAULT_SEEDS, type Plan } from '../../engine/run/comparison/plan.ts';
import { ONE_RUN_ONLY } from '../../engine/settings/connections.ts';
import { planOf } from '../../protocol/comparison.ts';
import { host } from '../connection/host.ts';
import { prepareRun } from '../run/run.ts';
import { showPanel } from '../shell/layout.ts';
import { attempt, notify } from '../shell/notices.ts';
import { useWorkspace } from '../workspace/workspace.ts';

export interface Compared {
  readonly seed: string;
  readonly plan: Plan;
  readonly outcomes: Outcomes;
  readonly comparison: Comparison;
  /** Whether the Masterplan asks for another clock than the budgeted one. */
  readonly isClockChanged: boolean;
}

interface ComparisonState {
  readonly seeds: number;
  readonly isRunning: boolean;
  /** What is, or was last, being compared. */
  readonly compared: Compared | null;
  /** The workspace's count of edits that the results hold for. */
  readonly edits: number;
  /** The name of the row that the user chose. Until then the best is chosen. */
  readonly chosen: string | null;
}

const IDLE = { isRunning: false, compared: null, edits: 0, chosen: null } as const;

export const useComparison = create<ComparisonState>(() => ({ ...IDLE, seeds: DEFAULT_SEEDS }));

export async function startComparison(): Promise<void> {
  const prepared = await prepareRun();
  if (prepared === undefined) return;
  const { edits } = useWorkspace.getState();
  const { snapshot, settings } = prepared;
  if (settings.io_device === 'tcp_io_device') return notify('info', ONE_RUN_ONLY);
  const request = { snapshot, settings, seeds: useComparison.getState().seeds };
  const plan = planOf(request);
  // The outcomes of an earlier one must not count towards this.
  await cancelComparison();
  const outcomes = new Map<number, Outcome>();
  const isClockChanged = plan.settings.clock !== settings.clock;
  const compared = { seed: snapshot.seed, plan, outcomes, comparison: compareRuns(plan, outcomes), isClockChanged };
  useComparison.setState({ isRunning: true, compared, edits, chosen: null });
  showPanel('comparison');
  await attempt('Cannot compare', host().compare(request));
  if (useComparison.getState().compared?.plan === plan) useComparison.setState({ isRunning: false });
}

export async function cancelComparison(): Promise<void> {
  if (useComparison.getState().isRunning) await attempt('Cannot cancel the comparison', host().stopComparison());
}

export function resetComparison(): void {
  void cancelComparison();
  useComparison.setState(IDLE);
}

export function receiveOutcome(run: number, outcome: Outcome): void {
  const { compared } = useComparison.getState();
  if (compared === null) return;
  const outcomes = new Map(compared.outcomes).set(run, outcome);
  useComparison.setState({ compared: { ...compared, outcomes, comparison: compareRuns(compared.plan, outcomes) } });
}

export function isComplete({ plan, outcomes }: Compared): boolean {
  return outcomes.size === plan.variants.length * plan.seeds;
}

export function chosenRow({ compared, chosen } = useComparison.getState()): Row | undefined {
  const [table] = compared?.comparison.tables ?? [];
  const best = compared && isComplete(compared) ? table?.best?.name : undefined;
  return table?.rows.find(({ name }) => name === (chosen ?? best));
}

export function choose(chosen: string): void {
  useComparison.setState({ chosen });
}
