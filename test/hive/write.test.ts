import { spawnSync } from 'node:child_process';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { setFields } from '../../src/formats/hive/set-fields.ts';
import { documentOf } from '../../src/formats/hive/values.ts';
import { start } from '../agents/support.ts';
import { smallProject } from '../support/documents.ts';
import { BIN } from '../support/repo.ts';
import { agency, agencyFile, call, changedLines, field, readyIds, region, task, taskFile, v1, v2 } from './support.ts';

const A = taskFile('task_a');

test.each(['\n', '\r\n'])('a one-field change is that line and its timestamp, with %j line ends', async (ending) => {
  const fields = '# who does it\nowner: null  # set by claim\nzeta: {keep: 1.10}\nstatus: active';
  const file = agencyFile('pond');
  const repo = v1({ [file]: agency('pond', fields)[file]?.replaceAll('\n', ending) as string });
  await call(repo, 'claim', { task: 'pond' });
  expect(changedLines(repo)).toEqual([
    '-owner: null  # set by claim',
    '+owner: ada  # set by claim',
    "-last_updated: 'TIME'",
    "+last_updated: 'TIME'",
  ]);
  await call(repo, 'log', { task: 'pond', text: 'dug' });
  await call(repo, 'block', { task: 'pond', reason: 'rain' });
  expect(repo.read(file).replaceAll(ending, '')).not.toMatch(/[\r\n]/);
});

test('a note goes first under Agent Notes, stays text, and is never cut', async () => {
  const repo = v1(
    agency('pond', 'status: active', '### Agent Notes\n\n- **2026-01-01 09:00 - bo**: old\n\n## After\n'),
  );
  await call(repo, 'log', { task: 'pond', text: 'new\n## Tasks\n- [x] <!-- hive:begin x -->' });
  expect(repo.read(agencyFile('pond'))).toMatch(
    /### Agent Notes\n\n- \*\*[\d :-]+ - ada\*\*: new .*\n- \*\*2026-01-01/,
  );
  await call(repo, 'log', { task: 'pond', text: 'word '.repeat(500) });
  const { entries, task: pond } = await repo.task('pond');
  expect(entries.map(({ text }) => text)).toContain('ada: new ## Tasks - [x] <!-- hive:begin x -->');
  expect(
    entries
      .map(({ text }) => text.split('word').length - 1)
      .filter(Boolean)
      .sort(),
  ).toEqual([100, 400]);
  expect(pond.declared?.checklist).toEqual([]);
});

test("v2's claim and release keep the tables, runs and events as Hive would", async () => {
  const run = '.hive/runs/run_1/metadata.json';
  const repo = v2(task('task_a', 'status: proposed'), agency('shed', 'status: active', region('task-rollup')), {
    'GLOBAL.md': `# All\n${region('projects')}`,
    [run]: '{"id": "run_1", "project_id": "shed", "task_id": "task_a", "status": "running", "extra": 1}',
  });
  await call(repo, 'claim', { task: 'task_a' });
  expect(repo.read(A)).toMatch(/status: claimed\nupdated_at: '[^']+'\nowner: ada\nclaimed_until: '[^']+Z'\n---/);
  expect(repo.read(agencyFile('shed'))).toContain('| task_a | claimed | 2 | ada | Do task_a |\n<!-- hive:end');
  expect(repo.read('GLOBAL.md')).toContain('| The shed | shed | active | 2 | 0 | 1 | 0 |');
  expect((await call(repo, 'release', { task: 'task_a' }, 'bo')).exit).toBe(1);

  await call(repo, 'mark', { task: 'task_a', status: 'in progress' });
  expect(field(repo, A, 'owner')).toBe('ada');
  await call(repo, 'release', { task: 'task_a' });
  expect(['status', 'owner', 'claimed_until'].map((key) => field(repo, A, key))).toEqual(['ready', 'null', 'null']);
  expect(JSON.parse(repo.read(run))).toMatchObject({ status: 'cancelled', extra: 1 });
  const event = JSON.parse(repo.read(repo.git('ls-files', '--others', '.hive/events')));
  expect(event).toMatchObject({ event_type: 'task.released', entity_id: 'task_a' });
  expect(event.id).toMatch(/^evt_[0-9A-HJKMNP-TV-Z]{26}$/);
});

test('of racing claims exactly one wins', async () => {
  const repo = v2(task('task_a'));
  const names = ['al', 'bo', 'cy', 'di', 'ed'];
  const exits = await Promise.all(names.map((name) => start(repo, ['claim', 'task_a', '--as', name]).exit));
  expect(exits.toSorted()).toEqual([0, 1, 1, 1, 1]);
  expect(field(repo, A, 'owner')).toBe(names[exits.indexOf(0)]);
});

test('a block holds even where its blockers are done, and unblocking leaves no trace', async () => {
  const repo = v2(task('task_a'), task('task_b', 'status: done\nedges:\n  blocks: [task_a]'));
  await call(repo, 'block', { task: 'task_a', reason: 'no wood' });
  await call(repo, 'sync');
  expect(await readyIds(repo)).toEqual([]);
  expect(await repo.task('task_a')).toMatchObject({ stage: 'blocked', note: 'no wood' });
  await call(repo, 'unblock', { task: 'task_a' });
  expect(changedLines(repo)).toEqual(["-updated_at: 'TIME'", "+updated_at: 'TIME'"]);
  await call(repo, 'block', { task: 'shed', reason: 'winter' });
  expect(await readyIds(repo)).toEqual([]);
});

test('what cannot be written is refused, and changes nothing', async () => {
  const repo = v1(agency('pond'), agency('wall', 'status: [active'), {
    [agencyFile('flow')]: '---\n{project_id: flow, status: active}\n---\n',
  });
  expect((await call(repo, 'mark', { task: 'pond', status: 'done' })).text).toContain('active, pending, blocked');
  expect((await call(repo, 'log', { task: 'wall', text: 'hello' })).text).toContain('Correct the file first');
  expect((await call(repo, 'claim', { task: 'flow' })).text).toContain('cannot be edited safely');
  expect(repo.git('status', '--porcelain')).toBe('');
  expect((await call(v1(smallProject()), 'mark', { task: 'T1', status: 'done' })).exit).toBe(2);
});

const OLD_VALUES = ['', ' null', " 'a # b' # note", ' >\n  folded\n\n  text', '\n- one\n- two', ' "two\n  lines"'];
const awkward = fc.oneof(
  fc.string({ unit: 'binary', minLength: 1 }),
  fc.constantFrom('no', 'null', '1.10', '2026-01-01', 'a --- b', '----', 'a: b', '12:30', '$&', '~', '=', 'é'),
);
const edits = fc
  .sample(fc.tuple(fc.constantFrom(...OLD_VALUES), awkward), { seed: 1, numRuns: 300 })
  .map(([old, value]) => ({
    value,
    text: setFields(`---\na: x\nowner:${old}\n# kept\nz: w\n---\nowner: body\n`, 'f', { owner: value }),
  }));

test('any value reads back as itself, and its neighbours stay', () => {
  for (const { text, value } of edits) {
    expect(documentOf(text, 'f').fields).toEqual({ a: 'x', owner: value, z: 'w' });
    expect(text).toMatch(/^---\na: x\nowner: [^\n]*\n# kept\nz: w\n---\nowner: body\n$/);
  }
});

const python = (code: string, input = '') => spawnSync('python3', ['-c', code], { input, encoding: 'utf8' });

test.skipIf(python('import yaml').status !== 0)(
  'PyYAML reads the same, with the front matter cut as Hive cuts it',
  () => {
    const code =
      "import json,sys,yaml; print(json.dumps([yaml.safe_load(t.split('---')[1])['owner'] for t in json.load(sys.stdin.buffer)]))";
    const { stdout } = python(code, JSON.stringify(edits.map(({ text }) => text)));
    expect(JSON.parse(stdout)).toEqual(edits.map(({ value }) => value));
  },
);

test('a brief is the Deep Work package', async () => {
  const { text } = await call(v2(task('task_a'), { 'projects/shed/plans/roof.txt': '' }), 'brief', { task: 'task_a' });
  for (const part of ['Your role', 'Handoff protocol', 'Build the shed.', 'Use no nails.', '- plans/\n  - roof.txt'])
    expect(text).toContain(part);
});

test('the MCP tools work in a Hive workspace', async () => {
  const repo = v2(task('task_a'));
  const client = new Client({ name: 'test', version: '1' });
  const env = { ...process.env, OVERSEE_AGENT: 'ada' } as Record<string, string>;
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [BIN, '-C', repo.dir, 'mcp'], env }),
  );
  onTestFinished(() => client.close());
  expect(JSON.stringify(await client.callTool({ name: 'ready', arguments: {} }))).toContain('task_a');
  await client.callTool({ name: 'claim', arguments: { task: 'task_a' } });
  await client.callTool({ name: 'block', arguments: { task: 'task_a', reason: 'no wood' } });
  expect(['owner', 'status', 'blocking_reason'].map((key) => field(repo, A, key))).toEqual([
    'ada',
    'blocked',
    'no wood',
  ]);
});
