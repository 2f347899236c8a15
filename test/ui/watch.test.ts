import { expect, test } from 'vitest';
import { FolderWatch } from '../../src/system/watch.ts';
import { tempDir } from '../support/repo.ts';

test('the start of a watch is over even if one of its folders is dropped first', async () => {
  const [kept, dropped] = [tempDir(), tempDir()];
  const watch = new FolderWatch({ change() {}, fail() {} });
  const started = watch.cover([kept, dropped]);
  expect(await watch.cover([kept])).toEqual([]);
  expect(await started).toContain(kept);
  await watch.cover([]);
});
