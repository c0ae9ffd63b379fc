/** The fields of the settings form, all taken from the published schema of masterplan.json. */
import * as z from 'zod/mini';
import schema from '../../../resources/schema/masterplan.schema.json';
import { parseAmounts } from '../../engine/settings/amounts.ts';
import { parseDuration } from '../../engine/settings/duration.ts';

const RULE = z.object({
  type: z.string(),
  description: z.optional(z.string()),
  topic: z.optional(z.string()),
  unit: z.optional(z.string()),
  default: z.optional(z.unknown()),
  enum: z.optional(z.array(z.string())),
  properties: z.optional(z.unknown()),
});
const RULES = z.record(z.string(), RULE);

export interface Field extends z.infer<typeof RULE> {
  readonly name: string;
  /** The keys that lead to it in masterplan.json. */
  readonly path: readonly string[];
}

/** An object with named members has a field for each. Settings go by their own names, as they do everywhere else. */
function fieldsOf(rules: unknown, parent?: Field): Field[] {
  return Object.entries(RULES.parse(rules)).flatMap(([key, rule]) => {
    const path = [...(parent?.path ?? []), key];
    const name = path.join('.').replace(/^settings\./, '');
    const field = { description: parent?.description, ...rule, name, path };
    return rule.properties === undefined ? [field] : fieldsOf(rule.properties, field);
  });
}

const ABOUT_THE_FILE = new Set(['$schema', 'format']);

export const FIELDS: readonly Field[] = fieldsOf(schema.properties).filter(({ name }) => !ABOUT_THE_FILE.has(name));

const TIME_UNITS_MS = new Map(Object.entries({ microseconds: 0.001, milliseconds: 1, seconds: 1000 }));

export function printValue(value: unknown): string {
  if (Array.isArray(value) && value.every(isListable)) return value.join(', ');
  return typeof value === 'string' ? value : (JSON.stringify(value) ?? '');
}

/** Whether a list with commas gives it back as it was. */
function isListable(item: unknown): boolean {
  return typeof item === 'string' && splitList(item)[0] === item;
}

/** Nothing stands for the default. Text that is no value stays text, for the file's own check to refuse in its words. */
export function readValue({ type, unit = '' }: Field, text: string): unknown {
  if (text.trim() === '') return undefined;
  if (type === 'string') return text;
  const value = Number.isFinite(Number(text)) ? Number(text) : jsonOrText(text);
  if (type === 'array') return Array.isArray(value) ? value : splitList(text);
  if (type === 'object' && value === text && !text.includes('{')) return parseAmounts(text);
  const unitMs = TIME_UNITS_MS.get(unit);
  return unitMs === undefined ? value : (parseDuration(text, unitMs) ?? value);
}

function splitList(text: string): string[] {
  return text
    .split(',')
    .map((item) => item.trim())
    .filter(Boolean);
}

function jsonOrText(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}
