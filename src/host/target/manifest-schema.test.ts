import { format, resolveConfig } from 'prettier';
import { expect, test } from 'vitest';
import { manifestJsonSchema } from './manifest-schema.ts';

test('the published JSON Schema is current (vitest --update rewrites it)', async () => {
  const style = await resolveConfig(import.meta.filename);
  const schema = await format(JSON.stringify(manifestJsonSchema(), null, 2), { ...style, parser: 'json' });
  await expect(schema).toMatchFileSnapshot('../../../resources/schema/masterplan.schema.json');
});
