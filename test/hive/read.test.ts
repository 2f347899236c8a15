import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { globOf } from '../../src/formats/hive/globs.ts';
import { covers } from '../../src/model/boundary.ts';
import { shortId } from '../../src/model/ids.ts';
import { agency, agencyFile, call, PROGRAM, readyIds, task, taskFile, v1, v2 } from './support.ts';

const FUTURE = "claimed_until: '2999-01-01T00:00:00Z'";
const PAST = "claimed_until: '2020-01-01T00:00:00Z'";

describe('v1', () => {
  test('ready follows status, flag, owner and dependencies, as YAML 1.1 types them', async () => {
    const cases = {
      plain: 'status: active',
      nulls: 'status: active\nowner: ~\nblocked: no\ndependencies:',
      'empty-list': 'status: active\nowner:\ndependencies:\n  blocked_by:\n  blocks: null',
      dashes: 'note: "a --- b"\nmore: c --- d\nstatus: active',
      'after-done': 'status: active\ndependencies:\n  blocked_by: [done]',
      urgent: 'status: active\npriority: critical\ndependencies:\n  blocks: [x-named]',
      repeated: 'status: pending\nstatus: active',
      shared: 'status: active\ntags: &id001 [a]\nrelevant_files: *id001',
      done: 'status: completed',
      'x-named': 'status: active',
      'x-no-status': 'owner: null',
      'x-empty-owner': "status: active\nowner: ''",
      'x-quoted-null': "status: active\nowner: 'null'",
      'x-quoted-false': "status: active\nblocked: 'false'",
      'x-flag': 'status: active\nblocked: yes',
      'x-missing': 'status: active\ndependencies:\n  blocked_by: [Done]',
    };
    const repo = v1(...Object.entries(cases).map(([id, fields]) => agency(id, fields)));
    expect(await readyIds(repo)).toEqual([
      'urgent',
      'after-done',
      'dashes',
      'empty-list',
      'nulls',
      'plain',
      'repeated',
      'shared',
    ]);
    const { json } = await call(repo, 'ready', { all: true });
    expect(json.problems).toEqual([]);
    expect(json.not_ready).toHaveLength(7);
    expect((await call(repo, 'ready', { task: 'x-named' })).text).toContain('waits for urgent (active)');
    expect((await call(repo, 'ready', { task: 'x-named' })).exit).toBe(1);
  });

  test('owner, reason, tags, checklist and notes show, and completed is only a claim', async () => {
    const body = [
      '## Tasks\n- [x] Dig\n  - [ ] Pour\n```\n- [ ] an example\n```',
      '### Agent Notes\n- **2026-01-03 08:00 - Bo**: second\n\n**2026-01-02 - Al (Model)**: first:\n- [ ] with a list\n',
    ].join('\n');
    const fields = 'status: active\nowner: bo\nblocked: true\nblocking_reason: rain\ntags: [yard, wet]';
    const repo = v1(agency('pond', fields, body), agency('path', 'status: completed'));
    const { task: pond, stage, note, entries } = await repo.task('pond');
    expect([stage, note]).toEqual(['blocked', 'rain']);
    expect(Object.fromEntries(pond.declared?.rows ?? [])).toMatchObject({
      Owner: 'bo',
      Tags: 'yard, wet',
      Checklist: '1 of 2 ticked',
    });
    expect(entries.map(({ at, text }) => [at?.slice(0, 16), text])).toEqual([
      ['2026-01-02T00:00', 'Al (Model): first:\n- [ ] with a list'],
      ['2026-01-03T08:00', 'Bo: second'],
    ]);
    const { json } = await call(repo, 'status');
    expect(json.format).toBe('hive');
    expect(json.tasks[0]).toMatchObject({ id: 'path', stage: 'delivered', facts: { accepted: 'unknown' } });
  });

  test('a broken file is one problem, and a byte-order mark or CRLF is none', async () => {
    const crlf = `\ufeff${agency('gate')[agencyFile('gate')]?.replaceAll('\n', '\r\n')}`;
    const repo = v1(agency('wall', 'status: [active'), { 'projects/a/b/c/AGENCY.md': crlf });
    const { json } = await call(repo, 'ready');
    expect(json.ready).toMatchObject([{ id: 'gate', title: 'The gate' }]);
    expect(json.problems).toMatchObject([{ file: agencyFile('wall') }]);
  });
});

describe('v2', () => {
  test("ready follows Hive's three rules", async () => {
    const repo = v2(
      agency('closed', 'status: completed'),
      agency('owned', 'owner: al\nblocked: true\ndependencies:\n  blocked_by:'),
      task('task_default', 'edges:\nlabels:\ncreated_at: 2026-01-01T00:00:00Z'),
      task('task_lapsed', `status: claimed\nowner: al\n${PAST}`),
      task('task_ownerless', `status: claimed\n${FUTURE}`),
      task('task_reopened', `status: ready\nowner: al\n${FUTURE}`),
      task('task_freed', 'status: blocked'),
      task('task_owned_project', 'status: proposed', 'owned'),
      task('task_x_done', 'status: archived\nedges:\n  blocks: [task_freed]\n  supersedes: [task_default]'),
      task('task_x_held', `status: claimed\nowner: al\n${FUTURE}`),
      task('task_x_begun', `status: in_progress\nowner: al\n${PAST}`),
      task('task_x_stuck', 'status: blocked'),
      task('task_x_review', 'status: review\nedges:\n  blocks: [task_x_waits]\n  duplicates: [task_x_twin]'),
      task('task_x_waits'),
      task('task_x_twin', 'edges:\n  duplicates: [task_x_review]'),
      task('task_x_closed', 'status: ready', 'closed'),
    );
    const wanted = 'default freed lapsed owned_project ownerless reopened'.split(' ').map((name) => `task_${name}`);
    expect((await readyIds(repo)).sort()).toEqual(wanted);
    expect((await call(repo, 'graph')).json.cycles).toEqual([]);
    expect((await call(repo, 'claim', { task: 'task_reopened' })).exit).toBe(1);
  });

  test('the order weighs priority, what a task unblocks, its status and runs under way', async () => {
    const repo = v2(
      agency('busy', 'status: active'),
      task('task_a', 'status: proposed'),
      task('task_b'),
      task('task_c', 'edges:\n  blocks: [task_z]'),
      task('task_d', 'priority: 1'),
      task('task_e', 'status: ready', 'busy'),
      task('task_z'),
      { '.hive/runs/run_1/metadata.json': '{"id": "run_1", "project_id": "busy", "status": "running"}' },
    );
    expect(await readyIds(repo)).toEqual(['task_d', 'task_c', 'task_b', 'task_a', 'task_e']);
  });

  test.each([
    ['broken YAML', { [taskFile('task_bad')]: '---\nid: [task_bad\n---\n' }],
    ['no title', { [taskFile('task_bad')]: '---\nid: task_bad\nproject_id: shed\n---\n' }],
    ['an unknown status', task('task_bad', 'status: soon')],
    ['a priority that is no number', task('task_bad', 'priority: soon')],
    ['an unknown project', task('task_bad', 'status: ready', 'barn')],
    ["another's id", { [taskFile('task_bad')]: task('task_ok')[taskFile('task_ok')] as string }],
  ])('a task with %s is one problem', async (_, bad) => {
    const { json } = await call(v2(task('task_ok'), bad), 'ready');
    expect(json.ready).toMatchObject([{ id: 'task_ok', file: taskFile('task_ok') }]);
    expect(json.problems).toMatchObject([{ file: taskFile('task_bad') }]);
  });

  test('History, Notes and both generations of events belong to their task', async () => {
    const events = [
      '{"occurred_at": "2026-01-04T10:00:00Z", "event_type": "task.imported", "entity_id": "task_a", "actor": "importer"}',
      'not json',
      '{"ts": "2026-01-06T10:00:00Z", "type": "run.failed", "task_id": "task_a", "actor": {"id": "hive"}, "payload": {"reason": "slow"}}',
    ].join('\n');
    const repo = v2(task('task_a'), task('task_b'), { '.hive/events/2026-01-04.jsonl': events });
    expect((await repo.task('task_a')).entries.map((entry) => entry.text)).toEqual([
      'created.',
      'importer: task.imported',
      'Mind the door.',
      'hive: run.failed, slow',
    ]);
    expect((await repo.overview()).project.problems).toMatchObject([{ line: 2 }]);
  });

  test("a result's digest moves with its notes, and not with status, owner or history", async () => {
    const repo = v2(task('task_a', 'status: review'));
    const digest = async () => (await repo.task('task_a')).task.result?.digest;
    const first = await digest();
    repo.replace(taskFile('task_a'), 'status: review', 'status: done\nowner: al');
    await call(repo, 'log', { task: 'task_a', text: 'tidied' });
    expect([first, await digest()]).toEqual([expect.any(String), first]);
    repo.replace(taskFile('task_a'), 'Mind the door', 'No door');
    expect(await digest()).not.toBe(first);
  });
});

describe('PROGRAM.md', () => {
  test('gives the budget, boundary and required checks', async () => {
    const { terms } = (await v2(task('task_a', 'acceptance:\n- Looks right: run `rm x`')).task('task_a')).task;
    expect(terms).toMatchObject({
      budget: { usd: 1.5, hours: 1.5, tokens: 5000 },
      may: ['src/**'],
      criteria: [{ command: 'test -f src/roof' }, { text: 'Looks right: run `rm x`', command: null }],
    });
    expect(terms.budget.tool_calls).toBeUndefined();
  });

  test.each([
    ['allow: [test -f src/roof]', 'allow: []', 'commands.allow does not list'],
    ['allow: [test -f src/roof]', 'allow: [test -f src/roof]\n  deny: [test -f src/roof]', 'commands.deny forbids'],
    ['1.5', 'lots', 'max_cost_usd must be a number'],
  ])('with %s as %s, no task can be approved, and work is still ready', async (from, to, message) => {
    const repo = v2(task('task_a'), { 'projects/shed/PROGRAM.md': PROGRAM.replace(from, to) });
    await expect(repo.approve('task_a')).rejects.toThrow(message);
    expect(await readyIds(repo)).toEqual(['task_a']);
  });

  test('a pattern covers the paths that it does in Hive, and what is beneath them', () => {
    const name = fc.constantFrom('a', 'b', 'ab', 'a.b', '.a');
    const segment = fc.oneof(name, fc.constantFrom('*', '**', '*.b', 'a*', 'a*b', '*a*'));
    const joined = (part: fc.Arbitrary<string>, maxLength: number) =>
      fc.array(part, { minLength: 1, maxLength }).map((parts) => parts.join('/'));
    const agrees = fc.property(joined(segment, 3), joined(name, 4), (pattern, path) => {
      // "docs/**" keeps its familiar spelling, though ours also covers a file named docs.
      fc.pre(pattern.replace(/\/\*+$/, '') !== path || pattern === path);
      const inHive = new RegExp(`^${pattern.replaceAll('.', '\\.').replace(/\*+/g, '.*')}(/|$)`).test(path);
      expect(covers(globOf(pattern), path)).toBe(inHive);
    });
    fc.assert(agrees, { seed: 1, numRuns: 4000 });
  });
});

test('the short form that screens show names the task, even where it looks like a Swarm id', async () => {
  const id = `task_${'0'.repeat(20)}T2ABCD`;
  const repo = v2(task(id), task('task_other'));
  for (const short of [shortId(id), 't2abcd']) expect((await repo.task(short)).task.id).toBe(id);
});
