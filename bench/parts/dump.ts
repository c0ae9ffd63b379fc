/** How the time of a dump grows with its size. */
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { watch, type Measurement } from '../measure.ts';
import { workload, type Session } from '../session.ts';
import { against, counted, printHeads, printRow, secondsOf, timeCell } from '../table.ts';

const FILE = 'dump.txt';
/** Seconds of `soak` that leave over a million objects. */
const LONG_SOAK = 2000;
/** As for the workloads: ten times the size may take 15 times as long. */
const MOST_RATIO = 1.5;

interface Dumped {
  readonly objects: number;
  readonly time: Measurement;
}

/** From the last probe, which is printed in the last frame, to the end of the process. */
async function timeDump(session: Session, size: number): Promise<Dumped> {
  const trial = session.trial(...workload('soak', size), session.options.firstSeed);
  let lastProbe = 0;
  const result = await watch({ ...trial, command: [...trial.command, '--dump', FILE] }, (_, at) => (lastProbe = at));
  if ('failure' in result) return { objects: 0, time: session.noted(result) };
  const ending = readFileSync(path.join(trial.folder, FILE)).subarray(-100).toString();
  return { objects: Number(/(\d+) objects\s*$/.exec(ending)?.[1]), time: { seconds: result.seconds - lastProbe } };
}

export async function dump(session: Session): Promise<void> {
  printHeads('A dump', ['Objects', 'Time (s)', 'Objects', 'Time (s)', 'Time for each object']);
  const [short, long] = [await timeDump(session, LONG_SOAK / 10), await timeDump(session, LONG_SOAK)];
  const forEach = ({ time, objects }: Dumped): number => secondsOf(time) / objects;
  const cells = [short, long].flatMap(({ objects, time }) => [counted(objects), timeCell(time)]);
  printRow([...cells, ...against(forEach(long) / forEach(short), { atMost: MOST_RATIO }, '×', 2)]);
}
