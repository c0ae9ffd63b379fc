/** Each feature as a whole process of the built command. */
import { spawnSync } from 'node:child_process';
import { CLI, lastNamed, RECORDING } from './inputs.ts';
import { timed, type Part, type Scene } from './timing.ts';

const TIMEOUT_MS = 60_000;
/** `fmt --check` exits with 1 when it finds a file to change, and these inputs have one. */
const UNFORMATTED = 'fmt --check .';

function run(folder: string, line: string): void {
  const { status, stderr } = spawnSync(process.execPath, [CLI, ...line.split(' ')], {
    cwd: folder,
    stdio: ['ignore', 'ignore', 'pipe'],
    timeout: TIMEOUT_MS,
    killSignal: 'SIGKILL',
  });
  if (status !== Number(line === UNFORMATTED)) throw new Error(`"${line}" exited with ${status}. ${String(stderr)}`);
}

/** In a command line, `<stem>` stands for the last name with that stem. */
function scene(lines: Readonly<Record<string, string>>): Scene {
  return async (folder, tell) => {
    for (const [feature, template] of Object.entries(lines)) {
      const line = template.replace(/<(\w+)>/, (_, stem: string) => lastNamed(folder, stem));
      tell(feature, await timed(() => run(folder, line)));
    }
  };
}

export const COMMAND: Part = {
  lines: scene({ Lint: 'lint .', Format: UNFORMATTED }),
  skills: scene({ 'Graph as SVG': 'graph . --format svg', 'Why not': 'explain . --why-not <cst>' }),
  files: scene({ Run: 'run .', 'Lint a part': 'lint parts0/part0.replicode', 'Format all': UNFORMATTED }),
  things: scene({ 'Run a world': 'run .', Test: 'test .' }),
  route: scene({ 'Why not, of a plan': 'explain . --why-not <wish> --at 100ms' }),
  lessons: scene({ 'Run and promote': 'promote . --all --into kept.replicode --dry-run' }),
  recording: scene({
    Why: `explain ${RECORDING} --why turn`,
    Replay: `replay ${RECORDING}`,
    Compare: `compare ${RECORDING} ${RECORDING}`,
    'Export as CSV': `export ${RECORDING} --format csv`,
    'Export to Perfetto': `export ${RECORDING} --format perfetto`,
    'Sweep 4 runs': 'profile . --sweep seed=1,2,3,4 --results sweep.jsonl --fresh',
  }),
};
