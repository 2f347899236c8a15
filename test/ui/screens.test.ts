import { expect, test } from 'vitest';
import { textWidth } from '../../src/model/text-width.ts';
import { KEY_GROUPS, KEYS } from '../../src/ui/keymap.ts';
import { openFrames } from '../support/frames.tsx';
import { nightOfWork } from '../support/night-of-work.ts';

/** Commit ids, times and the room that they take differ from run to run. */
const steady = (frame: string) =>
  frame
    .replace(/\b[0-9a-f]{7}\b/g, '0000000')
    .replace(/ +exit (\d) +[\d.]+ s/g, '  exit $1')
    .replace(/\n{3,}/g, '\n\n');

test('the gates at 80x24', async () => {
  const repo = await nightOfWork();
  const frameOf = async (screen: string, id: string, ready: string) => {
    const { frame, sees, session } = await openFrames(repo);
    await session.open(screen, { id });
    await sees(ready);
    return steady(frame());
  };
  expect(await frameOf('approve', 'T1/TASK-06', 'y approve')).toMatchInlineSnapshot(`
    " APPROVE  T1/TASK-06 Handle tabs

     GOAL      Handle tabs.
     CHECKS    1 It runs
                 $ sh tabs.sh
     FILES     may touch tabs.sh
     BUDGET    $10 · thread T1: cap $50
     WARNINGS  · Left undefined: checkpoint interval, what it may fix itself, 
                 arbiter criteria, policy gates, interruption rules, rollback path,
                 stop conditions.

     y approve  r send back  e edit  K kill  esc back  n next  ? help"
  `);
  expect(await frameOf('accept', 'T1/TASK-03', '! accept anyway')).toMatchInlineSnapshot(`
    " ACCEPT  T1/TASK-03 Stream the input                           rerun at 0000000

     NOT ACCEPTABLE  0 of 1 criterion met, 1 objection
     CLAIMS    It is done

                       claimed   rerun
     › ✗ It is faster  gain=62%  gain=4%  exit 0

       claim-differs  The result claims 62%; the rerun shows gain=4%.

     CHANGES   1 file, +1 -0, inside its boundary, 0000000 from 0000000
     SPENT     thread T1: cap $50
     UNBLOCKS  no other task
     UNDO      oversee revert withdraws an acceptance

     r send back  ! accept anyway  K kill  enter evidence  d diff  n next  ? help"
  `);
  expect(await frameOf('decide', 'T2/TASK-01', 'Raise the cap')).toMatchInlineSnapshot(`
    " DECIDE  T2/TASK-01 Tune the buffer

     QUESTION  T2/TASK-01 has used $25 / $10. T2 has used $25 / $20. Is it worth 
               more?
     OTHERWISE its unfinished work stays stopped
     BUDGET    ████████████!  $25 / $10  this task   by the ledger
               ████████████!  $25 / $20  its thread  by the ledger

     › 1 Keep the cap, and leave its unfinished work stopped
       2 Raise the cap…
       3 Write another answer…
       4 Kill T2/TASK-01…

     ↑↓ move  enter choose  o source  esc back  n next  ? help"
  `);
});

test('the morning and the gates fit any pane, and keep what matters in view', async () => {
  const repo = await nightOfWork();
  for (const [columns, rows] of [
    [100, 40],
    [80, 24],
    [40, 20],
  ]) {
    for (const [screen, id, matters] of [
      ['morning', undefined, /HAPPENED.*result.*SPENT.*NEEDS YOU.*decide/s],
      ['accept', 'T1/TASK-03', /NOT ACCEPTABLE.*gain=62%.*gain=4%.*claim-differs/s],
      ['decide', 'T1/TASK-05', /How are words split.*1 By character/s],
    ]) {
      const { frame, sees } = await openFrames(repo, { columns, rows, screen, props: { id } });
      await sees(matters);
      const lines = frame().split('\n');
      expect(lines, screen).toHaveLength(rows);
      expect(Math.max(...lines.map(textWidth)), screen).toBeLessThanOrEqual(columns);
    }
  }
});

test('the board offers v while several results wait for a rerun', async () => {
  const { press, sees, frame } = await openFrames(await nightOfWork());
  await sees('v reruns 3 results first');
  press('v');
  await sees('Reran 3 results');
  expect(frame()).not.toContain('v reruns');
});

test('no two groups of keys share a record name', () => {
  expect(Object.values(KEY_GROUPS).flatMap(Object.keys).sort()).toEqual(Object.keys(KEYS).sort());
});
