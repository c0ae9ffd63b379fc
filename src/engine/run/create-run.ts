import type { Executive } from '../executive/executive.ts';
import { RunError } from '../executive/reporter.ts';
import type { Program } from '../language/program.ts';
import type { Settings } from '../settings/settings.ts';
import { assemble } from './assemble.ts';
import type { Run, RunOptions, RunStatus } from './contract.ts';
import { dump } from './dump.ts';
import { exportModels } from './export-models.ts';

/** Runs share nothing, so any number can live in one process. */
export function createRun(program: Program, settings: Settings, options: RunOptions = {}): Run {
  const agent = assemble(program, settings, options);
  const { executive, learning } = agent;
  let status: RunStatus = 'running';
  return {
    agent,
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
