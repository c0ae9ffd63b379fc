/** How the time of a dump grows with its size. */
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { measure, summarise, type Measurement } from '../measure.ts';
import { workload, type Session } from '../session.ts';
import { against, counted, printHeads, printRow, secondsOf, timeCell } from '../table.ts';

const FILE = 'dump.txt';
/** Seconds of `soak` that leave over a million objects. */
const LONG_SOAK = 1500;
/** As for the workloads: ten times the size may take 15 times as long. */
const MOST_RATIO = 1.5;

interface Dumped {
  readonly objects: number;
  readonly time: Measurement;
}

/** What the dump adds to the run, so with the cost of keeping every object until the end. */
function timeDump(session: Session, size: number): Dumped {
  const trial = session.trial(...workload('soak', size), session.options.firstSeed);
  const [plain, dumping] = [measure(trial), measure({ ...trial, command: [...trial.command, '--dump', FILE] })];
  if ('failure' in plain || 'failure' in dumping)
    return { objects: 0, time: session.noted(summarise([plain, dumping])) };
  const ending = readFileSync(path.join(trial.folder, FILE)).subarray(-100).toString();
  return { objects: Number(/(\d+) objects\s*$/.exec(ending)?.[1]), time: { seconds: dumping.seconds - plain.seconds } };
}

export function dump(session: Session): void {
  printHeads('A dump', ['Objects', 'Time (s)', 'Objects', 'Time (s)', 'Time for each object']);
  const [short, long] = [timeDump(session, LONG_SOAK / 10), timeDump(session, LONG_SOAK)];
  const forEach = ({ time, objects }: Dumped): number => secondsOf(time) / objects;
  const cells = [short, long].flatMap(({ objects, time }) => [counted(objects), timeCell(time)]);
  printRow([...cells, ...against(forEach(long) / forEach(short), { atMost: MOST_RATIO }, '×', 2)]);
}
