import fc from 'fast-check';
import { expect, test } from 'vitest';
import { type GraphNode, graphOf } from '../../src/model/graph.ts';
import { longestOpenChain } from '../../src/model/graph-chain.ts';
import { cyclesAmong } from '../../src/model/graph-cycles.ts';
import { outlineOf } from '../../src/model/graph-outline.ts';
import type { TaskView } from '../../src/model/overview.ts';
import { call } from '../agents/support.ts';
import { smallProject, specText, T1, taskText } from '../support/documents.ts';
import { openFrames } from '../support/frames.tsx';
import { Repo } from '../support/repo.ts';

/** Open tasks that have nothing but their dependencies. */
function graphWith(needs: number[][]) {
  const view = (dependsOn: number[], id: number) =>
    ({ stage: 'draft', task: { id: `n${id}`, terms: { dependsOn: dependsOn.map((each) => `n${each}`) } } }) as TaskView;
  return graphOf({ threads: [], tasks: new Map(needs.map((each, id) => [`n${id}`, view(each, id)])) });
}

test('the cycles are exactly the nodes that reach one another, and the outline has each linked node once', () => {
  const needs = fc.array(fc.uniqueArray(fc.nat(6), { maxLength: 3 }), { minLength: 7, maxLength: 7 });
  const holds = fc.property(needs, (each) => {
    const graph = graphWith(each);
    const nodes = [...graph.nodes.values()];
    const reaches = (from: GraphNode, to: GraphNode) => {
      const seen = new Set(from.needs);
      for (const node of seen) for (const next of node.needs) seen.add(next);
      return seen.has(to);
    };
    const ids = (some: GraphNode[]) => some.map(({ id }) => id).join();
    const rings = nodes.map((a) => ids(nodes.filter((b) => reaches(a, b) && reaches(b, a)))).filter(Boolean);
    expect(graph.cycles.map(ids)).toEqual([...new Set(rings)]);
    const linked = nodes.filter((node) => node.needs.length + node.dependents.length > 0);
    expect(
      outlineOf(graph, true)
        .map(({ node }) => node.id)
        .sort(),
    ).toEqual(linked.map(({ id }) => id));
  });
  fc.assert(holds, { seed: 1, numRuns: 300 });
});

test('a chain of 20,000 needs no recursion, and its outline stays narrow', () => {
  const graph = graphWith(Array.from({ length: 20_000 }, (_, id) => (id > 0 ? [id - 1] : [])));
  expect(longestOpenChain(graph)).toHaveLength(20_000);
  expect(outlineOf(graph, false).every((row) => row.branches.length <= 14)).toBe(true);
  const nodes = [...graph.nodes.values()];
  expect(cyclesAmong(nodes, (node) => (node.id === 'n0' ? nodes.slice(-1) : node.needs))[0]).toHaveLength(20_000);
});

const project = () =>
  Repo.create({
    ...smallProject(),
    [`${T1}/tasks/TASK-02.md`]: taskText({ title: 'Tune the "cache" [fast]', extra: 'Depends on: TASK-01' }),
    'threads/T2-report/SPEC.md': specText(),
    'threads/T2-report/tasks/TASK-01.md': taskText({ title: 'Write it up', extra: 'Depends on: T1' }),
    'threads/T2-report/tasks/TASK-02.md': taskText({ title: 'Print it', extra: 'Depends on: T9/TASK-01' }),
  });

test('a Swarm task may wait for a task, a whole thread, or something that is missing', async () => {
  const repo = project();
  const { json, text } = await call(repo, 'graph');
  expect(json).toMatchObject({
    cycles: [],
    missing: [{ from: 'T9/TASK-01', to: 'T2/TASK-02' }],
    longest_chain: ['T1/TASK-01', 'T1/TASK-02', 'T2/TASK-01'],
  });
  expect(json.edges).toContainEqual({ from: 'T1/TASK-01', to: 'T1/TASK-02' });
  expect(json.nodes[0]).toMatchObject({ id: 'T1/TASK-01', unblocks: ['T1/TASK-02'] });
  expect(text).toMatch(/\n {2}└ T1\/TASK-02 .*\n {4}└ T1 .*\n {6}└ T2\/TASK-01 /);
  const mermaid = (await call(repo, 'graph', { mermaid: true })).text;
  expect(mermaid).toContain('Tune the #34;cache#34; [fast]"]');
  expect(mermaid).toContain('n0 ==> n1');
});

test('the screen marks the longest chain, says what accepting would unblock, and opens a task', async () => {
  const { sees, press } = await openFrames(project(), { screen: 'graph' });
  await sees(/3 tasks: T1\/TASK-01 → T1\/TASK-02 → T2\/TASK-01/);
  await sees(/UNBLOCKS +T1\/TASK-02 Tune/);
  press('j');
  await sees(/WAITS FOR +T1\/TASK-01 Add the cache/);
  press('\r');
  await sees('Contract');
});
