import { expect, test } from 'vitest';
import { signatureFits } from '../../src/model/signature.ts';
import { approved, ID, LOG, TASK } from '../agents/support.ts';
import { smallProject, T1 } from '../support/documents.ts';
import { Repo } from '../support/repo.ts';
import { blocksOf, readPage } from './pages.ts';

const PAGE = 'docs/format.md';

test('the task, the result and the entry read as the page says, with no problem', async () => {
  const [task, result, entry] = blocksOf(PAGE, 'markdown');
  expect(readPage(PAGE).blocks).toHaveLength(3);
  const files = { [TASK]: task, [`${T1}/tasks/RESULT-01.md`]: result, [LOG]: `# LOG\n\n${entry}` };
  const repo = Repo.create({ ...smallProject(), ...files });
  expect(repo.json('status').problems).toEqual([]);
  expect(await repo.task(ID)).toMatchObject({
    task: {
      terms: {
        may: ['src/cache/'],
        budget: { usd: 10, gpu_h: 2 },
        criteria: [{ command: 'node bench.js', expected: 'gain >= 3' }, { command: null }],
      },
      result: { status: 'done', claims: [{ observed: 'gain=3.4' }, {}] },
    },
    entries: [{ event: { kind: 'note', by: 'ada' } }],
  });
});

test('a signed entry has the fields and the signature that the page gives', async () => {
  const repo = await approved();
  const [, json, signature] = [...repo.read(LOG).matchAll(/<!-- oversee (\{.*\}) ([0-9a-f]{128}) -->/g)].at(-1);
  const { terms, ...head } = JSON.parse(json);
  expect(head).toMatchObject({ kind: 'approve', after: expect.any(String) });
  expect(readPage(PAGE).spans).toEqual(expect.arrayContaining(Object.keys(head)));
  expect(signatureFits(json, signature, head.key)).toBe(true);
});
