import { alignedRows, firstDifference, type AlignedRow, type Place } from '../engine/run/recording/compare.ts';
import type { Recording } from '../engine/run/recording/recording.ts';
import { finish } from '../engine/run/sliced.ts';
import { printTimestamp } from '../engine/terms/time.ts';
import { ExitCode } from './exit-code.ts';
import { loadRecording, whileReading } from './load-recording.ts';
import type { Output } from './output.ts';

export interface CompareOptions {
  readonly rows: number;
  readonly json?: boolean;
}

/** As with `diff`, the exit code is 1 if they differ. */
export async function compareCommand(
  nameA: string,
  nameB: string,
  options: CompareOptions,
  output: Output,
): Promise<ExitCode> {
  const [a, b] = [await loadRecording(nameA, output), await loadRecording(nameB, output)];
  return whileReading(`${nameA} or ${nameB}`, async () => {
    const { fromUs, same, difference } = finish(firstDifference(a, b));
    const rows = difference ? rowsFrom(a, b, difference, options.rows) : [];
    const agreed = `${same.toLocaleString('en')} events${fromUs > 0 ? ` from ${printTimestamp(fromUs)} on` : ''}`;
    if (options.json === true) output.print(`${JSON.stringify({ fromUs, same, difference, rows })}\n`);
    else if (difference === null) output.print(`The runs are the same in all ${agreed}.\n`);
    else {
      output.print(`The runs first differ at ${printTimestamp(difference.atUs)}, after ${agreed} that are the same.\n`);
      if (difference.ended) output.print(`${difference.ended === 'a' ? nameA : nameB} has no more events there.\n`);
      output.print(`- only in ${nameA}\n+ only in ${nameB}\n\n${rows.map(printRow).join('')}`);
    }
    return difference ? ExitCode.faulty : ExitCode.fine;
  });
}

function rowsFrom(a: Recording, b: Recording, start: Place, count: number): AlignedRow[] {
  const rows: AlignedRow[] = [];
  for (let from: Place | null = start; from && rows.length < count;) {
    const page: { rows: AlignedRow[]; next: Place | null } = finish(
      alignedRows(a, b, { from, limit: count - rows.length }),
    );
    rows.push(...page.rows);
    from = page.next;
  }
  return rows;
}

function printRow({ atUs, a, b }: AlignedRow): string {
  return `${a && b ? ' ' : a ? '-' : '+'} ${printTimestamp(atUs)} ${(a ?? b)?.text}\n`;
}
