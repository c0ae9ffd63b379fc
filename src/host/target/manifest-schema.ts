/** The shape of masterplan.json. resources/schema holds it as JSON Schema; manifest-schema.test.ts keeps that current. */
import * as z from 'zod/mini';
import { SETTING_RULES } from './setting-rules.ts';

const text = z.string({ error: 'must be text' });
const filePath = z.string({ error: 'must be a path' }).check(z.minLength(1, { error: 'must be a path' }));
const AN_OBJECT = { error: 'must be an object' };

export const manifestSchema = z.strictObject(
  {
    $schema: z.optional(text),
    title: z.optional(text),
    description: z.optional(text),
    seed: filePath,
    classes: z.optional(filePath),
    settings: z.optional(z.partial(z.strictObject(SETTING_RULES, AN_OBJECT))),
  },
  AN_OBJECT,
);
