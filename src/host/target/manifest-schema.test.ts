import { format } from 'prettier';
import { expect, test } from 'vitest';
import * as z from 'zod/mini';
import { manifestSchema } from './manifest-schema.ts';

test('the published JSON Schema is current (vitest --update rewrites it)', async () => {
  const schema = await format(JSON.stringify(z.toJSONSchema(manifestSchema), null, 2), { parser: 'json' });
  await expect(schema).toMatchFileSnapshot('../../../resources/schema/masterplan.schema.json');
});
