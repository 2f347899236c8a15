import type { Commit } from './evidence.ts';

export const isLinear = (commits: Commit[]): boolean => commits.every(({ parents }) => parents.length < 2);

/**
 * The head first, and every commit before its parents; what a merge brought in comes right after that merge. The order
 * depends on the graph alone, so it is the same whether history was read at once or piece by piece.
 */
export function inGraphOrder(commits: Commit[]): Commit[] {
  if (isLinear(commits)) return commits;
  const nodes = new Map(commits.map((commit) => [commit.sha, { commit, children: 0 }]));
  for (const { parents } of commits) {
    for (const parent of parents) {
      const node = nodes.get(parent);
      if (node) node.children++;
    }
  }
  const ordered: Commit[] = [];
  const ready = commits.slice(0, 1);
  for (let commit = ready.pop(); commit; commit = ready.pop()) {
    ordered.push(commit);
    for (const parent of commit.parents) {
      const node = nodes.get(parent);
      if (node && --node.children === 0) ready.push(node.commit);
    }
  }
  return ordered;
}
