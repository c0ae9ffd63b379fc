import { RunError } from '../executive/reporter.ts';
import type { Program } from '../language/program.ts';
import type { Settings } from '../settings/settings.ts';
import type { ChangeResult } from '../trace/change.ts';
import { assemble, type Agent } from './assemble.ts';
import type { Run, RunOptions, RunStatus } from './contract.ts';
import { InputLog } from './control/input-log.ts';
import { dump } from './dump.ts';
import { exportModels } from './export-models.ts';
import { exportStates } from './export-states.ts';
import { summarise } from './summary.ts';

/** Runs share nothing, so any number can live in one process. */
export function createRun(program: Program, settings: Settings, options: RunOptions = {}): Run {
  const agent = assemble(program, settings, options);
  const { executive, learning } = agent;
  const { scheduler } = executive;
  const log = new InputLog(agent, options);
  let status: RunStatus = 'running';
  const attempt = (work: () => boolean): RunStatus => {
    if (status !== 'running') return status;
    status = guarded(agent, work);
    if (status !== 'running') executive.deviceLink.device?.end?.();
    return status;
  };
  const advance = (workLimit: number, untilUs = Infinity): RunStatus =>
    attempt(() => advanceThrough(log, agent, scheduler.jobs + workLimit, untilUs));
  /** Only a run that has started, has not ended and has nothing left to replay takes input. */
  const whileLive = (work: () => void): void => {
    if (advance(0, scheduler.nowUs) === 'running' && log.next === undefined) attempt(() => (work(), true));
  };
  return {
    agent,
    get nowUs() {
      return executive.nowUs;
    },
    get nextUs() {
      const { next } = log;
      return next && next.job <= scheduler.jobs ? next.atUs : scheduler.nextUs;
    },
    get jobs() {
      return scheduler.jobs;
    },
    get work() {
      return executive.meter.units;
    },
    get waitsFor() {
      return status === 'running' ? agent.outside?.waitsFor : undefined;
    },
    advance,
    apply(change) {
      let result: ChangeResult | undefined;
      whileLive(() => (result = log.apply(change)));
      const message = status === 'running' ? 'A replay cannot be changed.' : 'The run has ended.';
      return result ?? { status: 'refused', faults: [{ message }] };
    },
    readClock: (atUs) => whileLive(() => log.readClock(Math.floor(atUs))),
    dump: (dumpOptions = {}) => dump(executive.objects, dumpOptions),
    *exportModels(includes = () => false, replaced) {
      yield* exportModels(learning, ({ site }) => includes(program.locate(site).file), replaced);
      yield* exportStates(agent.faculties);
    },
    summary: () => summarise(agent),
    lessons: () =>
      [...learning.journal.lessons].map(([{ id, label = '' }, lesson]) => ({ model: id, name: label, ...lesson })),
    rejections: () => learning.journal.latestRejections(),
  };
}

/**
 * Works up to `lastJob`, and breaks off at each entry of the log.
 * @returns whether the run goes on
 */
function advanceThrough(log: InputLog, { executive, outside }: Agent, lastJob: number, untilUs: number): boolean {
  const { scheduler } = executive;
  scheduler.isHalted = false;
  // A replay has started by the time it takes its first entry, so the run must have too.
  if (outside?.notes.length && executive.advance(0, untilUs))
    for (const note of outside.notes.splice(0)) log.tell(note);
  for (;;) {
    const stopJob = Math.min(lastJob, log.next?.job ?? Infinity);
    if (!executive.advance(stopJob - scheduler.jobs, untilUs)) return false;
    const waiting = log.next;
    log.replayDue(untilUs);
    if (log.next === waiting || scheduler.isHalted) return true;
  }
}

function guarded({ executive }: Agent, work: () => boolean): RunStatus {
  try {
    return work() ? 'running' : 'finished';
  } catch (error) {
    if (!(error instanceof RunError)) throw error;
    const { code, message, site } = error;
    executive.reporter.report({ kind: 'problem', severity: 'error', code, message, site });
    return 'failed';
  }
}
