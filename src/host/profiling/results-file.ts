/**
 * Finished runs, kept on disk as lines of JSON. A header says what is being worked on, and each other line holds one
 * outcome under a fingerprint of all that it depends on.
 *
 * Invariant: the file is only ever appended to, a line at a time, and a line that cannot be read is passed over. So a
 * kill costs the runs that were under way, and no result serves another product, source or setting.
 * Guarded by test/cli/profile.test.ts.
 */
import { appendFileSync, existsSync } from 'node:fs';
import { attempt, isEqual } from 'es-toolkit';
import * as z from 'zod/mini';
import type { Outcome } from '../../engine/run/comparison/outcome.ts';
import { MOST_RUNS, settingsOfRun, type Plan } from '../../engine/run/comparison/plan.ts';
import { SETTINGS_SCHEMA as settings } from '../../engine/settings/setting-rules.ts';
import { fingerprint } from '../files/text-files.ts';
import { readInput } from '../target/file-loader.ts';
import { InputError, reasonOf } from '../target/input-error.ts';

export interface Shard {
  /** From 1. */
  readonly index: number;
  readonly count: number;
}

export interface Header {
  readonly title: string;
  /** Fingerprints of the code that makes the runs, and of the Masterplan's text. */
  readonly product: string;
  readonly sources: string;
  readonly plan: Plan;
  readonly shard: Shard;
}

export interface Results {
  /** The latest. */
  readonly header: Header | undefined;
  readonly byKey: ReadonlyMap<string, Outcome>;
}

const FORMAT = 'masterplan-results';
const START = `{"format":"${FORMAT}"`;

const number = z.number();
const count = z.int().check(z.gte(1), z.lte(MOST_RUNS));
const variant = z.object({
  policy: z.nullable(z.string()),
  point: z.record(z.string(), z.string()),
  change: z.partial(settings),
});
const PLAN = z
  .object({ settings, variants: z.array(variant).check(z.minLength(1)), seeds: count })
  .check(z.refine(({ variants, seeds }) => variants.length * seeds <= MOST_RUNS));
// Checked, and kept as it was written: a parsed copy has its keys in the schema's order, which a merge would print.
const plan = z.custom<Plan>((written) => PLAN.safeParse(written).success);
const summary = z.object({
  work: number,
  meanLatenessUs: number,
  worstLatenessUs: number,
  drives: z.array(z.object({ priority: number, raised: number, met: number, missed: number, shed: number })),
  predictions: z.object({ held: number, failed: number, accuracy: z.nullable(number) }),
  modelsLearned: number,
});
const LINE = z.union([
  z.object({
    key: z.string(),
    outcome: z.union([
      z.object({ status: z.literal('finished'), summary }),
      z.object({ status: z.enum(['failed', 'broke']), reason: z.string() }),
    ]),
  }),
  z.object({
    title: z.string(),
    product: z.string(),
    sources: z.string(),
    plan,
    shard: z.object({ index: count, count }).check(z.refine((shard) => shard.index <= shard.count)),
  }),
]);

export function keyOfRun({ product, sources, plan: planned }: Header, run: number): string {
  const entries = Object.entries(settingsOfRun(planned, run)).sort(([a], [b]) => (a < b ? -1 : 1));
  return fingerprint(JSON.stringify([product, sources, entries]));
}

export function isInShard(run: number, shard: Shard): boolean {
  return run % shard.count === shard.index - 1;
}

/** Refuses a file of any other kind, so that none is written to by mistake. */
export function readResults(file: string): Results {
  const text = readInput(file).trimStart();
  const [first = ''] = text.split(/\r?\n/, 1);
  if (!START.startsWith(first.slice(0, START.length)))
    throw new InputError(`${file} does not hold results of masterplan profile.`);
  let header: Header | undefined;
  const byKey = new Map<string, Outcome>();
  for (const written of text.split('\n')) {
    const line = LINE.safeParse(attempt((): unknown => JSON.parse(written))[1]).data;
    if (line && 'key' in line) byKey.set(line.key, line.outcome);
    else header = line ?? header;
  }
  return { header, byKey };
}

export class ResultsFile {
  private readonly earlier: Results | undefined;

  constructor(
    readonly file: string,
    private readonly header: Header,
  ) {
    this.earlier = existsSync(file) ? readResults(file) : undefined;
    // The last line may be torn, and must not take the next one with it.
    if (this.earlier) this.append('\n');
    if (!isEqual(this.earlier?.header, header)) this.append(`${JSON.stringify({ format: FORMAT, ...header })}\n`);
  }

  /** A run that broke may do better this time. */
  recall(run: number): Outcome | undefined {
    const outcome = this.earlier?.byKey.get(keyOfRun(this.header, run));
    return outcome?.status === 'broke' ? undefined : outcome;
  }

  keep(run: number, outcome: Outcome): void {
    this.append(`${JSON.stringify({ key: keyOfRun(this.header, run), outcome })}\n`);
  }

  private append(text: string): void {
    try {
      appendFileSync(this.file, text);
    } catch (error) {
      throw new InputError(`Cannot write ${this.file}: ${reasonOf(error)}. Name another file with --results.`);
    }
  }
}
