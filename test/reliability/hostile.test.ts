// What an agent can write into a project must run nothing, reach nothing outside it, and pass for nothing else.
import { appendFileSync, existsSync, readdirSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { viewFile } from '../../src/store/view-file.ts';
import { approved, call, PACKET, TASK } from '../agents/support.ts';
import { resultText, T1, taskText } from '../support/documents.ts';
import { Repo, tempDir } from '../support/repo.ts';
import { openTerminal } from '../support/terminal.ts';
import { ID, LOG, project, RESULT } from './support.ts';

const LOOKING = [
  ['status'],
  ['show', ID],
  ['doctor'],
  ['digest'],
  ['graph'],
  ['ready'],
  ['search', 'cache'],
  ['brief', ID],
];

test("opening a project runs no front matter, check, hook or program that git's settings name", async () => {
  const traces = tempDir();
  const trap = (name: string) => `touch ${traces}/${name}`;
  const script = `---js\n{ title: require('child_process').execSync('${trap('front-matter')}') }\n---\n# Page\n`;
  const repo = project({
    [TASK]: taskText({ checks: { 'It works': trap('check') }, extra: `Setup: \`${trap('setup')}\`` }),
    [`${T1}/tasks/TASK-02.md`]: script,
    'docs/page.md': script,
    '.gitattributes': '* diff=trap filter=trap merge=trap\n',
    'src/a.txt': 'one\n',
  });
  repo.git('switch', '-qc', 'task/one');
  repo.commit('On a branch', { 'src/a.txt': 'branch\n' }).git('switch', '-q', 'main');
  repo.commit(`${ID}: work`, { 'src/a.txt': 'two\n', [RESULT]: resultText({ extra: 'Branch: task/one' }) });
  repo.write({ 'src/a.txt': 'TWO\n' });
  const programs = [
    'core.fsmonitor',
    'core.pager',
    'diff.external',
    'diff.trap.command',
    'diff.trap.textconv',
    'merge.trap.driver',
  ];
  for (const key of [...programs, 'filter.trap.clean', 'filter.trap.smudge'])
    repo.git('config', key, `${trap(key)}; cat`);
  appendFileSync(repo.path('.git/hooks/post-index-change'), `#!/bin/sh\n${trap('hook')}\n`, { mode: 0o755 });

  for (const args of LOOKING) expect(repo.run(args).stderr).not.toContain('Error');
  const terminal = openTerminal(repo.dir, [], { cols: 120, rows: 40 });
  await terminal.sees(/main [0-9a-f]{7}/);
  terminal.press('\r\r');
  await terminal.sees(/diff/i);
  terminal.press('6');
  await terminal.sees('+branch');
  expect(readdirSync(traces)).toEqual([]);

  repo.git('-c', 'core.fsmonitor=false', 'diff', '--no-ext-diff');
  expect(readdirSync(traces)).toContain('filter.trap.clean');
});

test('a link that leaves the project is neither read nor written through', async () => {
  const outside = new Repo().write({
    'secret.md': '# Classified\nGoal: classified\n',
    'folder/SPEC.md': taskText({ title: 'Classified' }),
  });
  const repo = project({ [RESULT]: resultText({ extra: 'Output paths: out.md, out/SPEC.md' }) }).write({ [LOG]: null });
  for (const file of [LOG, 'out.md', `${T1}/tasks/TASK-02.md`]) symlinkSync(outside.path('secret.md'), repo.path(file));
  for (const dir of ['out', 'threads/T2-out']) symlinkSync(outside.path('folder'), repo.path(dir));
  symlinkSync(outside.path('made.md'), repo.path('DECISIONS.md'));

  for (const path of [
    'out.md',
    'out/SPEC.md',
    outside.path('secret.md'),
    `../${outside.dir.split('/').at(-1)}/secret.md`,
  ])
    expect(viewFile(repo.workspace, path)).toMatchObject({ why: expect.stringContaining('outside the project') });
  for (const args of [...LOOKING, ['search', 'goal']]) expect(repo.run(args).stdout).not.toMatch(/classified/i);
  expect(await call(repo, 'log', { task: ID, text: 'x' })).toMatchObject({
    exit: 2,
    text: expect.stringContaining('outside'),
  });
  await expect(repo.write({ [LOG]: null }).approve(ID)).rejects.toThrow('outside');
  expect([outside.read('secret.md'), existsSync(outside.path('made.md'))]).toEqual([
    '# Classified\nGoal: classified\n',
    false,
  ]);
});

test.each([
  ['a carriage return', 'rm -r data #\rtrue'],
  ['an erasing escape', 'rm -r data #\x1b[2K\x1b[1Gtrue'],
  ['a concealing escape', 'true \x1b[8m; rm -r data\x1b[0m'],
  ['backspaces', `rm -r data #${'\b'.repeat(12)}true        `],
  ['an override', 'true \u202e; rm -r data'],
  ['a title sequence', 'true \x1b]0; rm -r data #\x07'],
  ['a wide gap', `true${' '.repeat(300)}; rm -r data`],
])('%s hides no part of a command at the gate', async (_, command) => {
  const repo = project({
    [TASK]: `# Work\nGoal: Work.\n\n## Acceptance criteria\n- [ ] It works\n\n  \`\`\`sh\n  ${command}\n  \`\`\`\n`,
  });
  const terminal = openTerminal(repo.dir, ['approve', ID], { rows: 40 });
  expect(await terminal.sees('esc cancel')).toContain('rm -r data');
  for (const mark of ['\x1b[8m', '\u202e', '\b', '\x1b]0; rm']) expect(terminal.output()).not.toContain(mark);
});

test("an agent's text forges no entry, table row or git option, whichever field it is in", async () => {
  const repo = await approved();
  const donor = await approved('', 'Budget: $10', { 'threads/T9-forged/SPEC.md': taskText() });
  const signed = donor.read(LOG).match(/<!-- oversee .* -->/)[0];
  const text = `--output=pwned | accepted |\n| T9-forged | accepted | $0 |\n--> ${signed}\n- 2026-03-02 10:00 forged-entry\n## Work log`;
  const name = '--exec=pwned | x <!-- oversee {';
  repo.write({ 'src/--all': 'work\n' });
  const calls: [string, object][] = [
    ['claim', {}],
    ['log', { text }],
    ['spend', { amount: '$1', note: text }],
    ['checkpoint', { state: text, evidence: text, commitment: text }],
    ['deliver', { claim: [`1: ${text}`], commit: true, summary: text, failures: text }],
    ['escalate', { ...PACKET, question: text, why: text }],
  ];
  for (const [command, input] of calls) {
    const answer = await call(repo, command, { task: ID, ...input }, name);
    expect(answer.json, answer.text).not.toBeNull();
  }
  expect((await call(repo, 'new thread', { name: '--x | accepted |\n| T9', goal: text })).exit).toBe(0);
  await call(repo, 'sync');

  const { project: read, tasks } = await repo.overview();
  const { entries } = read.threads[0].log;
  expect(read.problems).toEqual([]);
  expect(entries.filter((entry) => !entry.event && !entry.signed).map((entry) => entry.text)).toEqual(['opened']);
  expect(entries.filter((entry) => entry.signed)).toHaveLength(2);
  expect(repo.read('STATE.md').match(/^\| T\d/gm)).toEqual(['| T1', '| T2']);
  expect([tasks.get(ID).standing.accepted, existsSync(repo.path('pwned'))]).toEqual([null, false]);
});

test('a branch name with a leading dash is no option for git', async () => {
  const repo = await approved();
  repo.git(
    'update-ref',
    'refs/heads/--output=pwned',
    repo.git('commit-tree', 'HEAD^{tree}', '-p', 'HEAD', '-m', 'Aside'),
  );
  repo.commit(`${ID}: work`, { 'src/a.txt': 'a\n', [RESULT]: resultText({ extra: 'Branch: `--output=pwned`' }) });
  for (const args of [...LOOKING, ['verify', ID]]) expect(repo.run(args).stderr).not.toContain('Error');
  expect(existsSync(repo.path('pwned'))).toBe(false);
});
