/** Lets changes and clock readings into a run, between two jobs, whether they come live or from an earlier run's log. */
import { RunError } from '../../executive/reporter.ts';
import type { Change, ChangeResult, Input } from '../../trace/change.ts';
import type { DeviceNote } from '../../trace/outside.ts';
import type { Agent } from '../assemble.ts';
import type { RunOptions } from '../contract.ts';
import { tell } from '../outside/outside-link.ts';
import { prepareCountermeasure, prepareDrive, prepareSetting, prepareThreshold } from './adjustments.ts';
import { prepareInjection } from './injection.ts';
import { prepareEdits } from './redefinition.ts';
import { Refusal, type Prepared } from './refusal.ts';
import { prepareAct, prepareDisturbance } from './world-changes.ts';

/** An outside device's answers come within jobs, so its link replays them. */
type BetweenJobs = Input & { readonly change: Exclude<Input['change'], { kind: 'answer' }> };

export class InputLog {
  private readonly recorded: readonly BetweenJobs[];
  private replayed = 0;

  constructor(
    private readonly agent: Agent,
    private readonly options: Pick<RunOptions, 'inputs' | 'onInput'>,
  ) {
    this.recorded = (options.inputs ?? []).filter((input): input is BetweenJobs => input.change.kind !== 'answer');
  }

  /** The first entry that is still to be replayed. */
  get next(): BetweenJobs | undefined {
    return this.recorded[this.replayed];
  }

  /** Replays the entries that are due before the next job, but none that is later than `untilUs`. */
  replayDue(untilUs: number): void {
    const { scheduler } = this.agent.executive;
    for (let input = this.next; input && input.job <= scheduler.jobs && input.atUs <= untilUs; input = this.next) {
      this.replayed++;
      const result = this.replay(input);
      if (result?.status !== 'refused') continue;
      const reason = result.faults[0]?.message ?? '';
      throw new RunError('replay-failed', 0, `A recorded change does not fit this Masterplan. ${reason}`);
    }
  }

  readClock(atUs: number): undefined {
    const { scheduler } = this.agent.executive;
    if (atUs <= scheduler.nowUs) return;
    scheduler.moveTo(atUs);
    this.options.onInput?.({ job: scheduler.jobs, atUs, change: { kind: 'clock' } });
  }

  tell(note: DeviceNote): undefined {
    const { executive } = this.agent;
    this.options.onInput?.({ job: executive.scheduler.jobs, atUs: executive.nowUs, change: note });
    tell(executive, note);
  }

  apply(given: Change): ChangeResult {
    let prepared: Prepared;
    try {
      prepared = this.prepare(given);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return { status: 'refused', faults: error.faults };
    }
    const { scheduler, reporter } = this.agent.executive;
    const { carryOut, object, defined = [], skipped = [] } = prepared;
    const change = given.kind === 'define' ? { ...given, defined } : given;
    this.options.onInput?.({ job: scheduler.jobs, atUs: scheduler.nowUs, change });
    reporter.trace?.({ kind: 'changed', job: scheduler.jobs, change, ...(object !== undefined && { object }) });
    carryOut();
    return { status: 'applied', defined, skipped };
  }

  private replay({ change, atUs }: BetweenJobs): ChangeResult | undefined {
    if (change.kind === 'clock') return this.readClock(atUs);
    return change.kind === 'note' ? this.tell(change) : this.apply(change);
  }

  private prepare(change: Change): Prepared {
    const { agent } = this;
    switch (change.kind) {
      case 'inject':
        return prepareInjection(agent.executive, agent.sources, change);
      case 'define':
        return prepareEdits(agent.executive, agent.sources, change);
      case 'group-threshold':
        return prepareThreshold(agent, change);
      case 'setting':
        return prepareSetting(agent, change);
      case 'countermeasure':
        return prepareCountermeasure(agent, change);
      case 'disturb':
        return prepareDisturbance(agent.executive, change);
      case 'act':
        return prepareAct(agent.executive, agent.sources, change);
      default:
        return prepareDrive(agent, change);
    }
  }
}
