import fc from 'fast-check';
import { expect, test } from 'vitest';
import { FileSource } from '../../src/store/file-source.ts';
import { readFiles, weigh } from '../../src/store/load.ts';
import { resultText, smallProject, T1 } from '../support/documents.ts';
import { Repo } from '../support/repo.ts';

const cell = (separator: string, ...parts: string[]) =>
  fc.array(fc.constantFrom(...parts), { maxLength: 3 }).map((chosen) => chosen.join(separator));

const state = fc
  .record({
    stage: cell(
      ', ',
      '**verified**',
      'accepted',
      'working',
      '已验证',
      'slow (see `a\\|b`)',
      'TASK-01 verified',
      '$2/$9',
      '?',
    ),
    budget: cell(' + ', '$3/$40', '1,200 / 2k tokens', '?/8 GPU-h', 'cap 5 hours', 'tight', '$& $1', '-'),
    queue: fc.constantFrom(
      '',
      '\n## Queue\n',
      '\nAcceptance queue: none\n',
      '\n## Queue\n1. T1/TASK-01\n   more\n',
      '\n## Queue\n(none)',
    ),
    edge: fc.constantFrom('|', ''),
    ending: fc.constantFrom('\n', '\r\n'),
  })
  .map(({ stage, budget, queue, edge, ending }) => {
    const rows = ['thread | stage | budget | note', '--- | --- | --- | ---', `T1 | ${stage} | ${budget} | keep me`];
    return `# STATE\n\n${rows.map((row) => `${edge}${row}${edge}\n`).join('')}${queue}`.replaceAll('\n', ending);
  });

test('whatever a row holds, sync settles at once and changes no budget, inbox or other cell', () => {
  const log = '# LOG\n- 2026-03-02 $7.5 and 3 GPU-h spent so far\n';
  const repo = Repo.create({ ...smallProject(), [`${T1}/LOG.md`]: log, [`${T1}/tasks/RESULT-01.md`]: resultText() });
  const { workspace } = repo;
  const sync = (text: string) => {
    repo.write({ 'STATE.md': text });
    const overview = weigh(workspace, readFiles(workspace, { fresh: true }).project);
    const [edit] = workspace.format.restate(new FileSource(repo.dir), overview);
    const meaning = [overview.inbox, overview.threads[0].gauges.map(({ unit, used, cap }) => [unit, used, cap])];
    return { text: edit.apply(text), meaning };
  };
  const settles = (text: string) => {
    const first = sync(text);
    expect(sync(first.text)).toEqual(first);
    expect(first.text).toContain('| keep me');
  };
  fc.assert(fc.property(state, settles), { seed: 5, numRuns: 300 });
});
