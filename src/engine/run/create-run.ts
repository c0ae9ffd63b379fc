import { Executive } from '../executive/executive.ts';
import { nativeControllers } from '../executive/programs/native-program.ts';
import { programControllers } from '../executive/programs/program-controller.ts';
import { RunError } from '../executive/reporter.ts';
import type { Program } from '../language/program.ts';
import { autoFocus } from '../learning/auto-focus.ts';
import { Learning } from '../learning/learning.ts';
import { Reasoning } from '../reasoning/reasoning.ts';
import type { Settings } from '../settings/settings.ts';
import { testMem } from '../worlds/test-mem/test-mem.ts';
import type { Run, RunOptions, RunStatus } from './contract.ts';
import { dump } from './dump.ts';
import { exportModels } from './export-models.ts';
import { seededRandom } from './random.ts';

/** Runs share nothing, so any number can live in one process. */
export function createRun(program: Program, settings: Settings, options: RunOptions = {}): Run {
  const executive = new Executive(program, settings, {
    onReport: options.onReport,
    onEvent: options.onEvent,
    random: seededRandom(settings.seed),
    keepsHistory: options.keepInvalidatedObjects ?? false,
  });
  const learning = new Learning(executive, new Reasoning(executive));
  executive.memory.controllers.set('ipgm', programControllers(executive));
  executive.memory.controllers.set('icpp_pgm', nativeControllers(new Map([['auto_focus', autoFocus(learning)]])));
  const connect = options.device ?? (settings.io_device === 'test_mem' ? testMem : undefined);
  executive.deviceLink.device = connect?.(executive.deviceLink);

  let status: RunStatus = 'running';
  return {
    get nowUs() {
      return executive.nowUs;
    },
    advance: (workLimit) => (status === 'running' ? (status = advance(executive, workLimit)) : status),
    dump: (dumpOptions = {}) => dump(executive.objects, dumpOptions),
    exportModels: (includes = () => false, replaced) =>
      exportModels(learning, ({ site }) => includes(program.locate(site).file), replaced),
    lessons: () =>
      [...learning.journal.lessons].map(([{ id, label = '' }, lesson]) => ({ model: id, name: label, ...lesson })),
    rejections: () => learning.journal.latestRejections(),
  };
}

function advance(executive: Executive, workLimit: number): RunStatus {
  try {
    return executive.advance(workLimit) ? 'running' : 'finished';
  } catch (error) {
    if (!(error instanceof RunError)) throw error;
    const { code, message, site } = error;
    executive.reporter.report({ kind: 'problem', severity: 'error', code, message, site });
    return 'failed';
  }
}
