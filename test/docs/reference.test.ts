import { expect, test } from 'vitest';
import { referenceText } from './reference.ts';

test('docs/reference.md is up to date; if not, run `npx vitest run test/docs/reference -u`', async () => {
  await expect(await referenceText()).toMatchFileSnapshot('../../docs/reference.md');
});
