/** Checks what a window sends before the host acts on it, and words the faults for the user. */
import * as z from 'zod/mini';
import { BREAKPOINTS } from '../../protocol/breakpoints.ts';
import { MOST_SEEDS } from '../../protocol/comparison.ts';
import type { HostApi } from '../../protocol/contract.ts';
import { ENCODINGS } from '../../protocol/encodings.ts';
import { STEPS } from '../../protocol/run.ts';
import { TEMPLATE_NAMES } from '../../protocol/templates.ts';
import { RECORDINGS_ARGUMENTS } from '../recordings/recordings.ts';
import { reasonOf } from '../target/input-error.ts';
import { SETTINGS_SCHEMA as settings } from '../../engine/settings/setting-rules.ts';

const path = z.string();
const encoding = z.enum(ENCODINGS);
const format = z.object({ encoding, hasBom: z.boolean() });
const draft = z.object({ path, text: z.string(), version: z.nullable(z.string()), format: z.optional(format) });
const source = z.object({ text: z.nullable(z.string()), fault: z.optional(z.string()) });
const snapshot = z.object({
  seed: path,
  classes: z.nullable(path),
  load: z.array(path),
  sources: z.record(path, source),
});
const setting = { name: z.string(), value: z.number() };
const plain = z.union([z.number(), z.string(), z.boolean()]);
const shown = z.nullable(z.union([plain, z.array(plain)]));
const change = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('inject'),
    as: z.enum(['fact', 'goal']),
    negated: z.boolean(),
    text: z.string(),
    forUs: z.number(),
  }),
  z.object({ kind: z.literal('define'), files: z.record(path, z.string()) }),
  z.object({ kind: z.literal('group-threshold'), group: z.int(), ...setting }),
  z.object({ kind: z.literal('setting'), ...setting }),
  z.object({ kind: z.literal('countermeasure'), name: z.string(), level: z.number() }),
  z.object({ kind: z.literal('drive'), drive: z.int(), muted: z.boolean(), priority: z.nullable(z.number()) }),
  z.object({ kind: z.literal('disturb'), thing: z.string(), attribute: z.string(), value: shown }),
  z.object({ kind: z.literal('act'), command: z.string() }),
]);
const changes = z.optional(z.array(change));
const order = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('pause') }),
  z.object({ kind: z.literal('resume'), untilUs: z.nullable(z.number()), changes }),
  z.object({ kind: z.literal('step'), step: z.enum(STEPS), changes }),
  z.object({ kind: z.literal('speed'), speed: z.nullable(z.number().check(z.positive())) }),
  z.object({ kind: z.literal('breakpoints'), breakpoints: BREAKPOINTS }),
]);

const NOTHING = z.tuple([]);
const ONE_PATH = z.tuple([path]);
const ONE_RUN = z.tuple([z.object({ snapshot, settings, orders: z.optional(z.array(order)) })]);

const ARGUMENTS: { readonly [Method in keyof HostApi]: z.ZodMiniType<Parameters<HostApi[Method]>> } = {
  ...RECORDINGS_ARGUMENTS,
  environment: NOTHING,
  remember: z.tuple([z.string(), z.string()]),
  chooseFolder: NOTHING,
  openFolder: ONE_PATH,
  closeFolder: NOTHING,
  resumeFolder: z.tuple([path, z.uuid()]),
  copyExample: ONE_PATH,
  createProject: z.tuple([path, z.enum(TEMPLATE_NAMES)]),
  listFolder: ONE_PATH,
  findFiles: ONE_PATH,
  readFile: ONE_PATH,
  reopenFile: z.tuple([path, encoding]),
  createFile: ONE_PATH,
  createFolder: ONE_PATH,
  move: z.tuple([z.object({ from: path, to: path })]),
  delete: z.tuple([path, path]),
  listDeleted: ONE_PATH,
  restore: z.tuple([path, z.string()]),
  saveFile: z.tuple([draft]),
  keepDraft: z.tuple([draft]),
  dropDraft: ONE_PATH,
  findTargets: z.tuple([path, path]),
  resolveTarget: z.tuple([path, z.optional(z.string())]),
  mayConnect: ONE_RUN,
  allowConnections: ONE_RUN,
  forgetConnections: NOTHING,
  run: ONE_RUN,
  steer: z.tuple([order]),
  change: z.tuple([change]),
  stop: NOTHING,
  test: ONE_RUN,
  stopTests: NOTHING,
  compare: z.tuple([z.object({ snapshot, settings, seeds: z.int().check(z.gte(1), z.lte(MOST_SEEDS)) })]),
  stopComparison: NOTHING,
};

export function checkedApi(api: HostApi): HostApi {
  const checked = Object.entries(ARGUMENTS).map(([method, schema]) => {
    const call = async (...given: unknown[]): Promise<unknown> => {
      const parsed = z.safeParse(schema, given);
      if (!parsed.success) throw new Error(`${method} was given the wrong arguments: ${z.prettifyError(parsed.error)}`);
      try {
        return await Reflect.apply(Reflect.get(api, method), api, parsed.data);
      } catch (error) {
        throw new Error(reasonOf(error), { cause: error });
      }
    };
    return [method, call];
  });
  return Object.fromEntries(checked);
}
