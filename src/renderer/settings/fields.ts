/** The fields of the settings form, all taken from the published schema of masterplan.json. */
import * as z from 'zod/mini';
import schema from '../../../resources/schema/masterplan.schema.json';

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

export const FIELDS: readonly Field[] = fieldsOf(schema.properties).filter(({ name }) => name !== '$schema');

export function printValue(value: unknown): string {
  return typeof value === 'string' ? value : (JSON.stringify(value) ?? '');
}

/** Nothing stands for the default. Text that is no value stays text, for the file's own check to refuse in its words. */
export function readValue({ type }: Field, text: string): unknown {
  if (text.trim() === '') return undefined;
  if (type === 'string') return text;
  if (Number.isFinite(Number(text))) return Number(text);
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}
