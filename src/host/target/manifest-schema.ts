/** The shape of masterplan.json. resources/schema holds it as JSON Schema; manifest-schema.test.ts keeps that current. */
import * as z from 'zod/mini';
import { DEFAULT_SETTINGS } from '../../engine/settings/settings.ts';
import { SETTING_NOTES } from './setting-notes.ts';
import { isSettingName, SETTING_RULES } from '../../engine/settings/setting-rules.ts';

/** Raised only when a file would mean something else to an earlier build. Each has a project in test/durability. */
export const MANIFEST_FORMAT = 1;

const text = z.string({ error: 'must be text' });
const filePath = z.string({ error: 'must be a path' }).check(z.minLength(1, { error: 'must be a path' }));
const AN_OBJECT = { error: 'must be an object' };

function meaning<Rule extends z.ZodMiniType>(description: string, rule: Rule): Rule {
  return rule.check(z.describe(description));
}

export const manifestSchema = z.strictObject(
  {
    $schema: z.optional(text),
    format: meaning(
      'The version of this format. Without it, 1.',
      z.optional(z.literal(MANIFEST_FORMAT, { error: `must be ${MANIFEST_FORMAT}` })),
    ),
    title: meaning('The name of the project.', z.optional(text)),
    description: meaning('What the agent does, in a sentence.', z.optional(text)),
    seed: meaning("The Replicode file to run, from this file's folder.", filePath),
    classes: meaning(
      'The classes file. Without it, the nearest one at or above the seed, or else the bundled one.',
      z.optional(filePath),
    ),
    world: meaning(
      'The world file, such as "lift.world". It takes the place of the device.',
      z.optional(filePath.check(z.regex(/\.[Ww][Oo][Rr][Ll][Dd]$/, { error: 'must be the path of a .world file' }))),
    ),
    load: meaning(
      'Files to compile after the seed, such as ["learned.replicode"].',
      z.optional(z.array(filePath, { error: 'must be a list of paths' })),
    ),
    lint: meaning(
      'The opt-in rules of lint. With "openaera": true it also marks what OpenAERA would not compile.',
      z.optional(z.strictObject({ openaera: z.optional(z.boolean({ error: 'must be true or false' })) }, AN_OBJECT)),
    ),
    settings: meaning(
      'The settings that differ from their defaults.',
      z.optional(z.partial(z.strictObject(SETTING_RULES, AN_OBJECT))),
    ),
  },
  AN_OBJECT,
);

/** With each setting's topic, meaning and default, which the settings form and completion show. */
export function manifestJsonSchema(): z.core.JSONSchema.BaseSchema {
  return z.toJSONSchema(manifestSchema, {
    override({ jsonSchema, path }) {
      const [, field, , name, ...deeper] = path.map(String);
      if (field !== 'settings' || name === undefined || deeper.length > 0 || !isSettingName(name)) return;
      const [topic, description] = SETTING_NOTES[name];
      const unit = typeof jsonSchema.unit === 'string' ? ` (${jsonSchema.unit})` : '';
      const markdownDescription = `${description}\n\nDefault: \`${JSON.stringify(DEFAULT_SETTINGS[name])}\`${unit}`;
      Object.assign(jsonSchema, { topic, description, default: DEFAULT_SETTINGS[name], markdownDescription });
    },
  });
}
