import { existsSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { Repo } from '../support/repo.ts';
import { KEYS, openTerminal } from '../support/terminal.ts';
import { standIns, until } from './support.ts';

// The first task passes. The second is wrong until its brief says why. The third costs more than its cap;
// once that is raised it launches a run, whose output the next agent delivers.
const AGENT = `
put() { mkdir -p "$1"; echo "$2" > "$1/out"; oversee deliver $T "Wrote $1." --claim "1: $3" --commit; }
brief=$(oversee brief $T)
case $T:$brief in
  T1/TASK-01:*) put index words=3 words=3 ;;
  T1/TASK-02:*"Why it came back"*"hits=1"*) put rank hits=9 hits=9 ;;
  T1/TASK-02:*) put rank hits=1 hits=9 ;;
  T1/TASK-03:*"run ended, exit 0"*) put model "$(cat $HERE/trained)" loss=2 ;;
  T1/TASK-03:*"Raise the cap to"*)
    oversee launch $T --output model/out --expect 1h -- sh -c 'until [ -e $0/go ]; do sleep 0.05; done; echo loss=2 > $0/trained' $HERE ;;
  T1/TASK-03:*) COST=2.10 SUBTYPE=error_max_budget_usd FAILED=true ;;
esac`;

test('three tasks go from an empty repository to acceptance', { timeout: 240_000 }, async () => {
  const repo = new Repo();
  repo.git('init', '-q');
  const { env, folder } = standIns(AGENT);
  onTestFinished(() => void folder.write({ go: '' }));
  const stages = () => repo.json('status').tasks.map((task: { stage: string }) => task.stage);
  const round = (agent: string) => JSON.parse(repo.run(['round', '--agent', agent, '--json'], env).stdout);
  const pass = async (gate: string, id: string) => {
    const terminal = openTerminal(repo.dir, [gate, id]);
    await terminal.confirm(gate);
    expect(await terminal.exited).toBe(0);
  };

  const init = openTerminal(repo.dir, ['init']);
  const answers = {
    'Goal:': 'Make search good',
    'Hypothesis:': 'Ranking helps',
    'Kill condition': 'recall falls',
    'Total budget': '$50',
  };
  for (const [question, answer] of Object.entries(answers)) {
    await init.sees(question);
    init.press(answer + KEYS.enter);
  }
  expect(await init.exited).toBe(0);
  repo.run(['new', 'thread', 'search', '--budget', '$20']);
  for (const [name, expected, budget] of [
    ['index', 'words >= 3', '$5'],
    ['rank', 'hits >= 5', '$5'],
    ['model', 'loss <= 2', '$2'],
  ]) {
    const check = `The ${name} is good :: cat ${name}/out :: ${expected}`;
    expect(
      repo.run([
        'new',
        'task',
        'T1',
        `Build the ${name}`,
        '--may',
        `${name}/`,
        '--budget',
        `${budget}`,
        '--check',
        check,
      ]).exit,
    ).toBe(0);
  }
  repo.commit('Plan', {}, 'planner');
  expect(round('claude').tasks).toEqual([]);
  const ids = ['T1/TASK-01', 'T1/TASK-02', 'T1/TASK-03'];
  for (const id of ids) await pass('approve', id);

  expect(round('claude')).toMatchObject({
    tasks: [{ outcome: 'verified' }, { outcome: 'verified' }, { outcome: 'escalated' }],
    cost: { usd: 2.85 },
  });
  expect(stages()).toEqual(['verified', 'verified', 'blocked']);
  expect(repo.json('show', 'T1/TASK-02').budget).toMatchObject({ usd: { used: 0.5 }, retries: { used: 1 } });

  const decide = openTerminal(repo.dir, ['decide', 'T1/TASK-03']);
  await decide.sees('$2 → $4');
  await sleep(800);
  decide.press(KEYS.enter);
  expect(await decide.exited).toBe(0);
  expect(repo.read('DECISIONS.md')).toContain('Raise the cap to $4');

  expect(round('claude').tasks).toMatchObject([{ task: 'T1/TASK-03', outcome: 'launched' }]);
  expect(stages()[2]).toBe('launched');
  folder.write({ go: '' });
  await until(() => repo.json('ready').ready.length === 1);
  expect(round('codex')).toMatchObject({ tasks: [{ outcome: 'verified', worktree: null }], cost: { tokens: 1000 } });

  expect(existsSync(repo.path('rank/out'))).toBe(false);
  for (const id of ids) await pass('accept', id);
  expect(['index', 'rank', 'model'].map((name) => repo.git('show', `main:${name}/out`))).toEqual([
    'words=3',
    'hits=9',
    'loss=2',
  ]);
  const status = repo.json('status');
  expect(status).toMatchObject({ inbox: [], problems: [], budget: { usd: { used: 3.1, cap: 50 } } });
  expect(Object.values(status.tasks[2].facts)).toEqual(Array(6).fill('yes'));
  expect(stages()).toEqual(['accepted', 'accepted', 'accepted']);
});
