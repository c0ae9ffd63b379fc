/**
 * The runs of a comparison or a sweep, as plain data.
 *
 * Invariant: the runs are numbered by variant and then by seed, and each is on a clock that repeats. So a result
 * depends on neither the order of the runs nor the process that made it. Guarded by test/cli/profile.test.ts.
 */
import { range } from 'es-toolkit';
import { ONE_RUN_ONLY } from '../../settings/connections.ts';
import type { SettingName } from '../../settings/setting-rules.ts';
import type { Settings } from '../../settings/settings.ts';
import { TOOL_LIMITS } from '../../settings/tool-limits.ts';
import { nameOfPolicy, POLICIES, POLICY_SETTINGS, settingsOfPolicy } from './policies.ts';

export const DEFAULT_SEEDS = 3;
export const DEFAULT_LEVEL = 2;
export const MOST_RUNS = TOOL_LIMITS.runs;

export interface Sweep {
  readonly name: SettingName;
  /** `text` is the value as the user wrote it. */
  readonly values: readonly { readonly text: string; readonly change: Partial<Settings> }[];
}

export interface Study {
  readonly settings: Settings;
  readonly sweeps: readonly Sweep[];
  /** The level at which each countermeasure is tried on its own. Null if no policies are compared. */
  readonly level: number | null;
  /** How many, counting up from that of the settings. */
  readonly seeds: number;
}

/** One row of the results. */
export interface Variant {
  readonly policy: string | null;
  /** The value of each swept setting. */
  readonly point: Readonly<Record<string, string>>;
  readonly change: Partial<Settings>;
}

export interface Plan {
  readonly settings: Settings;
  readonly variants: readonly Variant[];
  readonly seeds: number;
}

/** Why it cannot be planned, if it cannot. */
export function faultOfStudy({ settings, sweeps, level, seeds }: Study): string | undefined {
  const names = sweeps.map(({ name }) => name);
  const twice = names.find((name, index) => names.indexOf(name) !== index);
  if (twice !== undefined) return `${twice} is swept twice. List all its values in one sweep.`;
  const fixed = level === null ? undefined : ['clock', ...POLICY_SETTINGS].find((one) => names.some((n) => n === one));
  if (fixed !== undefined) return `A comparison chooses ${fixed} itself, so it cannot also be swept.`;
  if (names.includes('seed') && seeds > 1) return 'Either sweep seed, or ask for several seeds, but not both.';
  if (sweeps.some(({ values }) => values.some(({ change }) => change.clock === 'real')))
    return 'No two runs on the real clock are alike, so it cannot be swept. Use the budgeted clock.';
  const devices = sweeps.find(({ name }) => name === 'io_device')?.values.map(({ change }) => change) ?? [settings];
  if (devices.some(({ io_device }) => io_device === 'tcp_io_device')) return ONE_RUN_ONLY;
  const runs = sweeps.reduce((count, { values }) => count * values.length, seeds * (level ? POLICIES.length : 1));
  if (runs > MOST_RUNS) return `That is ${runs} runs, and the limit is ${MOST_RUNS}.`;
  return Number.isSafeInteger(settings.seed + seeds) ? undefined : 'The seed is too large to count up from.';
}

export function planRuns({ settings, sweeps, level, seeds }: Study): Plan {
  const points = sweeps.reduce(crossWith, [{ policy: null, point: {}, change: {} }]);
  const clock = level !== null || settings.clock === 'real' ? 'budgeted' : settings.clock;
  const variants = level === null ? points : points.flatMap((point) => underEachPolicy(point, level));
  return { settings: { ...settings, clock }, variants, seeds };
}

function crossWith(variants: readonly Variant[], { name, values }: Sweep): Variant[] {
  return variants.flatMap(({ point, change }) =>
    values.map((value) => ({
      policy: null,
      point: { ...point, [name]: value.text },
      change: { ...change, ...value.change },
    })),
  );
}

function underEachPolicy({ point, change }: Variant, level: number): Variant[] {
  return POLICIES.map((policy) => ({
    policy: nameOfPolicy(policy, level),
    point,
    change: { ...change, ...settingsOfPolicy(policy, level) },
  }));
}

export function runsOf({ variants, seeds }: Plan): number[] {
  return range(variants.length * seeds);
}

export function variantOfRun({ variants, seeds }: Plan, run: number): Variant {
  return variants[Math.floor(run / seeds)]!;
}

export function settingsOfRun(plan: Plan, run: number): Settings {
  const { settings, seeds } = plan;
  return { ...settings, seed: settings.seed + (run % seeds), ...variantOfRun(plan, run).change };
}

/** `capacity=5000 learning=false` */
export function printPoint({ point }: Variant): string {
  return Object.entries(point)
    .map(([name, text]) => `${name}=${text}`)
    .join(' ');
}

/** `capacity=5000 drives:2, seed 3` */
export function nameOfRun(plan: Plan, run: number): string {
  const variant = variantOfRun(plan, run);
  const name = `${printPoint(variant)} ${variant.policy ?? ''}`.trim();
  return [name, `seed ${settingsOfRun(plan, run).seed}`].filter(Boolean).join(', ');
}
