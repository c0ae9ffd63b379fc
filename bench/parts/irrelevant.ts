/** What a frame costs beside few and many models that have no bearing on it. */
import { inTurns, watch } from '../measure.ts';
import type { Session, Timing, Writer } from '../session.ts';
import { against, counted, printHeads, printRow, secondsOf, timeCell } from '../table.ts';
import { frameOf, learned } from '../workloads/long-lives.ts';
import { writeMasterplan } from '../workloads/write-workload.ts';

const [FEW, MANY] = [100, 100_000];
/** By the first of these frames V8 has optimised the executive, and the oldest outcomes have begun to end. */
const [FROM, TO] = [2000, 5000];
const MOST_RATIO = 1.2;

function frameBeside(session: Session, models: number): Timing {
  const name = `irrelevant-${models}`;
  const write: Writer = (folder, seed) => ({
    probes: writeMasterplan(folder, name, seed, (writer) => learned(writer, models, FROM, TO)),
  });
  return async (seed) => {
    const starts = new Map<number | undefined, number>();
    const result = await watch(session.trial(name, write, seed), ({ text }, at) => starts.set(frameOf(text), at));
    if ('failure' in result) return session.noted(result);
    return { seconds: ((starts.get(TO) ?? NaN) - (starts.get(FROM) ?? NaN)) / (TO - FROM) };
  };
}

export async function irrelevant(session: Session): Promise<void> {
  printHeads('Irrelevant models', ['Cost of', `${FEW} models (ms)`, `${counted(MANY)} models (ms)`, 'Ratio']);
  const [few, many] = await inTurns(session.seeds, [frameBeside(session, FEW), frameBeside(session, MANY)]);
  const figure = against(secondsOf(many) / secondsOf(few), { atMost: MOST_RATIO }, '×', 2);
  printRow(['A frame', timeCell(few, 'ms'), timeCell(many, 'ms'), ...figure]);
}
