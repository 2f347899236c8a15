import { naturalOrder } from './ids.ts';

interface Visit<Node> {
  node: Node;
  order: number;
  /** The earliest visit, still unassigned, that this one leads back to. */
  low: number;
  next: Node[];
  followed: number;
  assigned: boolean;
}

/**
 * The true cycles: Tarjan's strongly connected components, with a stack in place of recursion.
 * Edges that leave `nodes` are ignored. Members and cycles are sorted by id, so the answer never varies.
 */
export function cyclesAmong<Node extends { id: string }>(nodes: Node[], edgesOf: (node: Node) => Node[]): Node[][] {
  const linked = new Set(nodes.filter((node) => edgesOf(node).length > 0));
  const visits = new Map<Node, Visit<Node>>();
  const unassigned: Visit<Node>[] = [];
  const path: Visit<Node>[] = [];
  const cycles: Node[][] = [];

  const enter = (node: Node): void => {
    const next = edgesOf(node).filter((each) => linked.has(each));
    const visit = { node, order: visits.size, low: visits.size, next, followed: 0, assigned: false };
    visits.set(node, visit);
    unassigned.push(visit);
    path.push(visit);
  };
  const leave = (visit: Visit<Node>): void => {
    path.pop();
    const parent = path.at(-1);
    if (parent) parent.low = Math.min(parent.low, visit.low);
    if (visit.low < visit.order) return;
    const members = unassigned.splice(unassigned.lastIndexOf(visit));
    for (const member of members) member.assigned = true;
    if (members.length > 1 || visit.next.includes(visit.node)) {
      cycles.push(members.map((member) => member.node).sort((a, b) => naturalOrder(a.id, b.id)));
    }
  };

  for (const root of linked) {
    if (!visits.has(root)) enter(root);
    for (let visit = path.at(-1); visit; visit = path.at(-1)) {
      const target = visit.next[visit.followed++];
      const seen = target && visits.get(target);
      if (!target) leave(visit);
      else if (!seen) enter(target);
      else if (!seen.assigned) visit.low = Math.min(visit.low, seen.order);
    }
  }
  return cycles.sort((a, b) => naturalOrder(a[0]?.id ?? '', b[0]?.id ?? ''));
}
