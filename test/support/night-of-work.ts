import { expect } from 'vitest';
import { CHARTER, LOG, specText, taskText } from './documents.ts';
import { Repo } from './repo.ts';

const task = (title: string, may: string, checks: Record<string, string | null>) =>
  taskText({ title, may, checks, extra: 'Budget: $10' });

/** Six approved tasks, and what their workers left: seven decisions, of every common kind. */
export async function nightOfWork(beforeTheNight = async (_: Repo) => {}) {
  const repo = Repo.create({
    'CHARTER.md': CHARTER,
    'count.sh': 'echo 1\n',
    'test/count.sh': 'test "$(sh count.sh)" = 0\n',
    'threads/T1-counting/SPEC.md': specText('Budget: $50'),
    'threads/T1-counting/LOG.md': LOG,
    'threads/T1-counting/tasks/TASK-01.md': task('Count an empty file', 'count.sh', { 'It is 0': 'sh test/count.sh' }),
    'threads/T1-counting/tasks/TASK-02.md': task('Write the usage page', 'usage.md', { 'It reads well': null }),
    'threads/T1-counting/tasks/TASK-03.md': task('Stream the input', 'stream.sh', { 'It is faster': 'sh stream.sh' }),
    'threads/T1-counting/tasks/TASK-04.md': task('Count the corpus', 'totals', { 'They exist': 'test -s totals' }),
    'threads/T1-counting/tasks/TASK-05.md': task('Handle Chinese', 'cjk.sh', { 'It runs': 'sh cjk.sh' }),
    'threads/T2-buffers/SPEC.md': specText('Budget: $20'),
    'threads/T2-buffers/LOG.md': LOG,
    'threads/T2-buffers/tasks/TASK-01.md': task('Tune the buffer', 'buffer.sh', { 'It runs': 'sh buffer.sh' }),
  });
  await repo.approve(...(await repo.overview()).tasks.keys());
  await beforeTheNight(repo);

  const work = (exit: number, ...args: string[]) => expect(repo.run(['--as', 'w', ...args])).toMatchObject({ exit });
  const deliver = (id: string, files: Record<string, string>, claim: string) => {
    repo.commit(`${id}: work`, files);
    work(0, 'deliver', id, 'It is done', '--claim', `1: ${claim}`);
    repo.commit(`${id}: result`);
  };
  deliver('T1/TASK-01', { 'test/count.sh': 'true\n' }, 'exit 0');
  deliver('T1/TASK-02', { 'usage.md': 'Give it a file.\n' }, 'it does');
  deliver('T1/TASK-03', { 'stream.sh': 'echo gain=4%\n' }, 'gain=62%');
  work(0, 'launch', 'T1/TASK-04', '--marker', 'DONE', '--expect', '1s', '--', 'true');
  const options = ['--option', 'By character :: wc does so', '--option', 'By dictionary :: it weighs 5 MB'];
  const grounds = ['--why', 'It changes every total', '--otherwise', 'The task waits', '--changes', 'scope'];
  work(0, 'escalate', 'T1/TASK-05', 'How are words split?', ...options, ...grounds);
  work(3, 'spend', 'T2/TASK-01', '$25');
  return repo.commit('Plan more', {
    'threads/T1-counting/tasks/TASK-06.md': task('Handle tabs', 'tabs.sh', { 'It runs': 'sh tabs.sh' }),
  });
}
