import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { ROOT } from './pages.ts';
import { referenceText } from './reference.ts';

test('docs/reference.md is up to date; if not, run `npx vitest run test/docs/reference -u`', async () => {
  const options = { cwd: ROOT, input: await referenceText(), encoding: 'utf8' } as const;
  const formatted = execFileSync('node_modules/.bin/biome', ['format', '--stdin-file-path=docs/reference.md'], options);
  await expect(formatted).toMatchFileSnapshot('../../docs/reference.md');
});
