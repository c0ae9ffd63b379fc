import { format } from 'prettier';
import { expect, test } from 'vitest';
import { manifestJsonSchema } from './manifest-schema.ts';

test('the published JSON Schema is current (vitest --update rewrites it)', async () => {
  const schema = await format(JSON.stringify(manifestJsonSchema(), null, 2), { parser: 'json' });
  await expect(schema).toMatchFileSnapshot('../../../resources/schema/masterplan.schema.json');
});
