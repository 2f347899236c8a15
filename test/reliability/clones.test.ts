import { describe, expect, test } from 'vitest';
import { kill } from '../../src/actions/gates/kill.ts';
import { settleState } from '../../src/formats/swarm/merge-state.ts';
import { signingKey } from '../../src/system/keys.ts';
import { call } from '../agents/support.ts';
import { T1, taskText } from '../support/documents.ts';
import { Repo, tempDir } from '../support/repo.ts';
import { openTerminal } from '../support/terminal.ts';
import { countIn, ID, LOG, ORDERS, project, STATE } from './support.ts';

function clonesOf(start: Repo) {
  const remote = new Repo();
  remote.git('clone', '-q', '--bare', start.dir, '.');
  return [Repo.clone(remote.dir), Repo.clone(remote.dir)];
}

function exchange(here: Repo, there: Repo, how = '--no-rebase') {
  here.commit('Record').git('push', '-q');
  there.commit('Record').git('pull', '-q', how, '--no-edit');
  there.git('push', '-q');
  here.git('pull', '-q', '--ff-only');
}

/** Runs `work` with the keys of another machine, and returns its overseer's public key. */
async function withKeysIn(home: string, work: () => Promise<unknown>) {
  const own = process.env.OVERSEE_HOME;
  process.env.OVERSEE_HOME = home;
  try {
    await work();
    return (await signingKey('overseer')).publicKey;
  } finally {
    process.env.OVERSEE_HOME = own;
  }
}

test.each([
  ['merge', 'oldest first', '--no-rebase', { [LOG]: ORDERS['oldest first'] }],
  ['rebase', 'newest first', '--rebase', { [LOG]: ORDERS['newest first'] }],
  ['merge', 'that each of them makes', '--no-rebase', { [LOG]: null }],
])('two machines log, spend and decide, then %s a LOG %s', async (_, __, how, log) => {
  const start = project({
    [`${T1}/tasks/TASK-02.md`]: taskText({ title: 'Second', may: 'b/' }),
    'threads/T2-more/SPEC.md': taskText({ title: 'More', may: 'c/', extra: 'Budget: $50' }),
    'STATE.md': `${STATE.replace('$0', '$10')}| T2-more | draft | $0 / $50 |\n`,
  });
  start.write(log).git('commit', '-qa', '--amend', '--no-edit');
  const [here, there] = clonesOf(start);
  for (const [repo, amount] of [
    [here, '$3'],
    [there, '$4'],
  ] as const) {
    for (const args of [
      ['log', ID, `paid ${amount}\nsame second line`],
      ['spend', ID, amount],
    ])
      expect(repo.run(args).exit).toBe(0);
  }
  await here.approve(ID);
  const OVERSEE_TRUST = await withKeysIn(tempDir(), async () => {
    await there.approve('T1/TASK-02');
    await kill(there.seat(), 'T2', 'not needed');
  });
  exchange(here, there, how);

  for (const repo of [here, there]) {
    expect(JSON.parse(repo.run(['status', '--json'], { OVERSEE_TRUST }).stdout)).toMatchObject({
      problems: [],
      threads: [{ budget: { usd: { used: 17, cap: 500 } } }, { stage: 'killed' }],
      tasks: [{ approval: 'signed' }, { approval: 'signed' }, { stage: 'killed' }],
      inbox: [],
    });
  }
  const notes = (await here.overview()).project.threads[0].log.entries.filter(({ event }) => event?.kind === 'note');
  expect(notes.map(({ text }) => text.replace(/.*: /, '')).sort()).toEqual([
    'paid $3\nsame second line',
    'paid $4\nsame second line',
  ]);
  expect([countIn(here.read('STATE.md'), 'T1-cache'), countIn(here.read('STATE.md'), 'T2-more | killed')]).toEqual([
    1, 1,
  ]);
  expect(here.run(['doctor', '--json'], { OVERSEE_TRUST }).stdout).not.toContain('log-rewritten');
});

test('a double claim and two tasks with one number are reported, and both tasks stay', async () => {
  const [here, there] = clonesOf(await project().approve(ID));
  for (const [repo, name] of [
    [here, 'ada'],
    [there, 'bob'],
  ] as const) {
    expect((await call(repo, 'claim', { task: ID }, name)).exit).toBe(0);
    expect(repo.run(['new', 'task', 'T1', `Work of ${name}`, '--check', 'It works :: true']).exit).toBe(0);
  }
  exchange(here, there);
  expect(here.json('doctor').findings.map(({ kind }) => kind)).toEqual(
    expect.arrayContaining(['double-claim', 'id-collision']),
  );
  const { tasks } = here.json('status');
  expect(tasks.map(({ title }) => title).sort()).toEqual(['Add the cache', 'Work of ada', 'Work of bob']);
  expect(new Set(tasks.map(({ id }) => id)).size).toBe(3);
});

test('the board says that it is behind once git has fetched, and fetches nothing itself', async () => {
  const [here, there] = clonesOf(project());
  there.commit('One').commit('Two').git('push', '-q');
  const terminal = openTerminal(here.dir, [], { cols: 120 });
  expect(await terminal.sees(/main [0-9a-f]{7}/)).not.toContain('behind');
  here.git('fetch', '-q');
  await terminal.sees('2 behind its remote');
});

describe('a conflict in STATE.md', () => {
  const marked = (ours: string, base: string, theirs: string) =>
    `<<<<<<< ours\n${ours}||||||| base\n${base}=======\n${theirs}>>>>>>> theirs\n`;

  test.each([
    [
      'neighbouring rows',
      '| T1 | a2 |\n| T2 | b |\n',
      '| T1 | a |\n| T2 | b |\n',
      '| T1 | a |\n| T2 | b2 |\n',
      '| T1 | a2 |\n| T2 | b2 |\n',
    ],
    [
      'cells of one row',
      '| T1 | running | $9 |\n',
      '| T1 | draft | $1 |\n',
      '| T1 | approved | $12.5 |\n',
      '| T1 | running | $12.5 |\n',
    ],
    ['new rows, with CRLF', '| T2 | x |\r\n', '', '| T3 | y |\r\n', '| T2 | x |\r\n| T3 | y |\r\n'],
    [
      'ticks in the queue',
      '- [x] T1\n- [ ] T2\n',
      '- [ ] T1\n- [ ] T2\n',
      '- [ ] T1\n- [x] T2\n',
      '- [x] T1\n- [x] T2\n',
    ],
    ['the date', '# S · 2026-03-09\n', '# S · 2026-03-01\n', '# S · 2026-03-10\n', '# S · 2026-03-10\n'],
  ])('over %s is settled', (_, ours, base, theirs, text) => {
    expect(settleState(marked(ours, base, theirs))).toEqual({ text, unsettled: 0 });
  });

  test.each([
    ["people's words in a cell", '| T1 | ask Kim |\n', '| T1 | - |\n', '| T1 | wait |\n'],
    ['a line of prose', 'Critical path: T2\n', 'Critical path: T1\n', 'Critical path: T3\n'],
    ['a row that one side removed and the other changed', '', '| T1 | a |\n', '| T1 | b |\n'],
  ])('over %s is left to a person', (_, ...sides) => {
    expect(settleState(marked(...sides))).toEqual({ text: marked(...sides), unsettled: 1 });
  });
});
