/** The seven workloads as whole processes: at the usual size, at ten times that, and at the small size. */
import { inTurns, measure } from '../measure.ts';
import { workload, type Session } from '../session.ts';
import { against, counted, printHeads, printRow, secondsOf, timeCell } from '../table.ts';
import { KINDS, range } from '../workloads/kinds.ts';

const MOST_START_UP_MS = 80;
/** Such short times scatter more. */
const SMALL_ROUNDS = 3;

export async function usual(session: Session): Promise<void> {
  printHeads('The usual size', ['Kind', 'Size', 'masterplan (s)', 'OpenAERA (s)', 'Speed-up']);
  for (const kind of session.options.kinds) {
    const { usual: size, speedUp } = KINDS[kind];
    const task = workload(kind, size);
    const [ours, theirs] = await inTurns(session.seeds, [session.ours(...task), ...session.theirs(...task)]);
    const figure = against(secondsOf(theirs) / secondsOf(ours), { atLeast: speedUp }, '×');
    printRow([kind, counted(size), timeCell(ours), timeCell(theirs), ...figure]);
  }
}

export async function large(session: Session): Promise<void> {
  printHeads('Ten times the size', ['Kind', 'Size', 'Usual (s)', 'Ten times (s)', 'Growth']);
  for (const kind of session.options.kinds) {
    const { usual: size, growth } = KINDS[kind];
    const [once] = await inTurns(session.seeds, [session.ours(...workload(kind, size))]);
    const tenfold = await session.ours(...workload(kind, 10 * size))(session.options.firstSeed);
    const figure = against(secondsOf(tenfold) / secondsOf(once), { atMost: growth }, '×');
    printRow([kind, counted(10 * size), timeCell(once), timeCell(tenfold), ...figure]);
  }
}

export async function small(session: Session): Promise<void> {
  printHeads('The small size', ['Kind', 'Size', 'masterplan (ms)', 'Empty Node (ms)', 'Longer by']);
  const empty = { command: [process.execPath, '-e', '0'], folder: session.root, timeoutSeconds: 10 } as const;
  for (const kind of session.options.kinds) {
    const { small: size } = KINDS[kind];
    const timings = [session.ours(...workload(kind, size)), () => measure(empty)];
    const [ours, node] = await inTurns(
      range(SMALL_ROUNDS).flatMap(() => session.seeds),
      timings,
    );
    const figure = against(1000 * (secondsOf(ours) - secondsOf(node)), { atMost: MOST_START_UP_MS }, ' ms', 0);
    printRow([kind, counted(size), timeCell(ours, 'ms'), timeCell(node, 'ms'), ...figure]);
  }
}
