import { fixedPart } from '../boundary.ts';
import { addTo } from '../collections.ts';
import { type GraphNode, graphOf } from '../graph.ts';
import { sharedPaths } from '../overlap.ts';
import { isClosed, type TaskView } from '../overview.ts';
import { type Break, type Grounds, listOf, type Rule, topOf } from './finding.ts';

/** Each task is compared with no more than this many, so a boundary that thousands share costs no more than a few. */
const NEIGHBOURS = 20;

const isUnderWay = ({ stage }: TaskView): boolean => stage === 'running' || stage === 'launched';

/** A boundary that a task only inherits says little until work begins. */
function counts(view: TaskView, { docs }: Grounds): boolean {
  const { task } = view;
  if (task.declared || task.result || isClosed(view)) return false;
  return isUnderWay(view) || task.terms.may.some((pattern) => docs.get(task.file)?.text.includes(pattern));
}

function comesAfter(later: GraphNode | undefined, earlier: TaskView): boolean {
  const reached = new Set(later?.needs);
  for (const node of reached) {
    if (node.view === earlier || reached.size > 10 * NEIGHBOURS) return true;
    for (const needed of node.needs) reached.add(needed);
  }
  return false;
}

/** "src/a/b.py" lies under "", "src" and "src/a". */
function foldersOver(pattern: string): string[] {
  const fixed = fixedPart(pattern);
  const parts = (fixed === pattern ? fixed : fixed.replace(/[^/]*$/, ''))
    .split('/')
    .filter((part) => part && part !== '.');
  return ['', ...parts.map((_, index) => parts.slice(0, index + 1).join('/'))];
}

export const boundaryOverlap: Rule = (grounds) => {
  const views = [...grounds.overview.tasks.values()].filter((view) => counts(view, grounds));
  const holders = new Map<string | undefined, TaskView[]>();
  for (const view of views)
    for (const pattern of view.task.terms.may) addTo(holders, foldersOver(pattern).at(-1), view);
  const { nodes } = graphOf(grounds.overview);
  const mayMeet = (a: TaskView, b: TaskView): boolean =>
    (isUnderWay(a) && isUnderWay(b)) || !(comesAfter(nodes.get(a.task.id), b) || comesAfter(nodes.get(b.task.id), a));

  const byPath = new Map<string, Set<TaskView>>();
  for (const view of views) {
    const near = view.task.terms.may
      .flatMap(foldersOver)
      .flatMap((folder) => holders.get(folder)?.slice(0, NEIGHBOURS) ?? []);
    for (const other of new Set(near)) {
      const [path] = other === view ? [] : sharedPaths(view.task.terms, other.task.terms).sort();
      if (path && mayMeet(view, other))
        byPath.set(path, (byPath.get(path) ?? new Set<TaskView>()).add(view).add(other));
    }
  }
  return [...byPath].map(([path, sharing]): Break => {
    const tasks = [...sharing].map(({ task }) => task);
    const ids = tasks.map(({ id }) => id);
    const [first = '', ...others] = tasks.slice(0, 10).map(({ file }) => file);
    return {
      kind: 'boundary-overlap',
      ...topOf(first),
      task: ids[0],
      detail: `${listOf(ids)} are open together, and each may change ${path}.`,
      fix: 'Narrow a boundary, or make one task depend on the other.',
      also: others.map(topOf),
      basis: [path, ids],
    };
  });
};
