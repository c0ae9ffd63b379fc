/** OpenAERA's own example, with the whole trace and a dump of every object. */
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { DUMP_NAME } from '../../src/engine/run/visualizer/settings-xml.ts';
import { inTurns } from '../measure.ts';
import { seedFile, type Session, type Writer } from '../session.ts';
import { settingsXml } from '../settings-xml.ts';
import { against, printHeads, printRow, secondsOf, timeCell } from '../table.ts';

const NAME = 'hand-grab-sphere-learn';
/** Long enough for it to learn and then solve its task. */
const RUN_TIME_MS = 3000;
const LEAST_SPEED_UP = 2;

function writerFor(checkout: string): Writer {
  const [classes, seed] = [seedFile(checkout, 'user.classes'), seedFile(checkout, NAME)];
  return (folder) => {
    mkdirSync(folder, { recursive: true });
    const xml = settingsXml({ classes, seed, runTimeMs: RUN_TIME_MS, dump: true, trace: true });
    writeFileSync(path.join(folder, 'settings.xml'), xml);
    rmSync(path.join(folder, DUMP_NAME), { force: true });
    return { writes: DUMP_NAME };
  };
}

export async function example(session: Session): Promise<void> {
  printHeads("OpenAERA's example, with trace and dump", ['Seed', 'masterplan (s)', 'OpenAERA (s)', 'Speed-up']);
  const { checkout } = session.options;
  const write = checkout === undefined ? undefined : writerFor(checkout);
  const timings = write ? [session.ours(NAME, write), ...session.theirs(NAME, write)] : [];
  const [ours, theirs] = await inTurns(session.seeds, timings);
  const figure = against(secondsOf(theirs) / secondsOf(ours), { atLeast: LEAST_SPEED_UP }, '×');
  printRow([NAME, timeCell(ours), timeCell(theirs), ...figure]);
}
