import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test, vi } from 'vitest';
import { HOUR } from '../../src/model/time.ts';
import { noteLook } from '../../src/store/last-look.ts';
import { nightOfWork } from '../support/night-of-work.ts';
import { KEYS, openTerminal } from '../support/terminal.ts';

test('seven waiting decisions are understood and made in under 25 keys, at 80x24', async () => {
  const repo = await nightOfWork(async (evening) => {
    const overview = await evening.overview();
    vi.setSystemTime(Date.now() - 9 * HOUR);
    noteLook(evening.workspace, overview, []);
    vi.useRealTimers();
  });
  await vi.waitFor(async () => expect((await repo.overview()).inbox).toHaveLength(7), { timeout: 5000 });
  const terminal = openTerminal(repo.dir, [], { env: { EDITOR: 'false', VISUAL: 'false' } });
  let keys = 0;
  /** Presses a key once what it rests on is on screen, and has been for as long as a gate asks. */
  const on = async (seen: string | RegExp, key: string, typed = '') => {
    await terminal.sees(seen);
    await sleep(600);
    terminal.press(typed + key);
    keys++;
  };

  await on(/SINCE YOU LAST LOOKED.*3 results.*over its cap.*press n/s, 'n');
  await on(/T2\/TASK-01 has used \$25 \/ \$10\. T2 has used \$25 \/ \$20.*2 Raise the cap/s, '2');
  await on('The new cap', KEYS.enter, '40');
  await on(/\$10 → \$40.*\$20 → \$40.*\$90 of the charter.*y raise/s, 'y');

  await on('6 need you', 'n');
  await on(/How are words split\?.*wc does so.*it weighs 5 MB/s, '1');

  await on('5 need you', 'n');
  await on(/Count the corpus.*overdue.*1 Wait another day/s, '1');

  await on('4 need you', 'n');
  await on(/Count an empty file.*NOT ACCEPTABLE.*test\/count\.sh/s, 'r');
  await on('Anything to add?', KEYS.enter);

  await on('3 need you', 'n');
  await on(/Write the usage page.*NOT PROVED YET.*needs your read/s, ' ');
  await on('y accept', 'y');

  await on('2 need you', 'n');
  await on(/Stream the input.*NOT ACCEPTABLE.*gain=62%.*gain=4%/s, 'r');
  await on('Anything to add?', KEYS.enter, 'Measure it again.');

  await on('1 needs you', 'n');
  await on(/Handle tabs.*\$ sh tabs\.sh.*y approve/s, 'y');
  await terminal.sees('nothing needs you');

  expect(keys).toBeLessThan(25);
  expect(repo.json('status').tasks.map(({ stage }) => stage)).toEqual([
    ...['failed', 'accepted', 'failed', 'launched', 'approved', 'approved'],
    'approved',
  ]);
});
