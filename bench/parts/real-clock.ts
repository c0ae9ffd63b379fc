/** Whether a large agent keeps up with the wall clock, and whether its memory stays flat. */
import { execFileSync } from 'node:child_process';
import { median } from 'simple-statistics';
import { watch } from '../measure.ts';
import type { Session, Writer } from '../session.ts';
import { against, counted, printHeads, printRow, timeCell } from '../table.ts';
import { busy, frameOf, HELD } from '../workloads/long-lives.ts';
import { FRAME_MS, writeMasterplan } from '../workloads/write-workload.ts';

const [MODELS, READINGS] = [10_000, 1000];
/** Outcomes last 1,000 frames, so memory is judged only from well after that. */
const SETTLED_SECONDS = 150;
const MOST_MEMORY_RATIO = 1.2;

function megabytesOf(pid: number): number {
  return Number(execFileSync('ps', ['-o', 'rss=', '-p', `${pid}`], { encoding: 'utf8' })) / 1024;
}

/** The peak of the later half over that of the earlier one. */
function growthOf(megabytes: readonly number[]): number {
  const half = Math.floor(megabytes.length / 2);
  return half === 0 ? NaN : Math.max(...megabytes.slice(half)) / Math.max(...megabytes.slice(0, half));
}

export async function real(session: Session): Promise<void> {
  const { realSeconds, firstSeed, timeout } = session.options;
  const title = `${counted(MODELS)} models and ${counted(READINGS)} readings a frame, for ${realSeconds} s on the real clock`;
  printHeads(title, ['What', 'Figure']);
  const write: Writer = (folder, seed) => ({
    probes: writeMasterplan(folder, 'busy', seed, (writer) => busy(writer, MODELS, READINGS, realSeconds)),
  });
  // A pause loses some predictions, so they are counted and not required.
  const { probes = [], ...trial } = session.trial('busy', write, firstSeed);
  const command = [...trial.command, '--clock', 'real'] as const;
  const [latenessMs, megabytes] = [new Array<number>(), new Array<number>()];
  let held = 0;
  const result = await watch({ ...trial, command, timeoutSeconds: realSeconds + timeout }, ({ text, atMs }, _, pid) => {
    if (text === HELD) held++;
    const frame = frameOf(text);
    if (frame === undefined) return;
    latenessMs.push(atMs - frame * FRAME_MS);
    // The process may be gone by the last probe.
    if (atMs < 1000 * realSeconds) megabytes.push(megabytesOf(pid));
  });
  if ('failure' in session.noted(result)) return printRow(['The run', timeCell(result), '', 'short']);
  const share = held / probes.filter((probe) => probe === HELD).length;
  printRow(['Readings predicted in time', ...against(100 * share, { atLeast: 100 }, '%')]);
  if (latenessMs.length === 0) return;
  printRow(['Median lateness', ...against(median(latenessMs), { atMost: FRAME_MS }, ' ms', 0)]);
  printRow(['Worst lateness', ...against(Math.max(...latenessMs), { atMost: FRAME_MS }, ' ms', 0)]);
  printRow(['Peak memory', `${counted(Math.max(...megabytes))} MB`, '', '']);
  const growth = growthOf(megabytes.slice(SETTLED_SECONDS));
  printRow([`Its growth after ${SETTLED_SECONDS} s`, ...against(growth, { atMost: MOST_MEMORY_RATIO }, '×', 2)]);
}
