// Sorts every document into one of four kinds of memory, and says why.
import type { Doc } from './documents.ts';
import { type Freshness, freshness, freshnessOf } from './freshness.ts';
import { isClosed, type Overview, type TaskView } from './overview.ts';

export const MEMORY_KINDS = ['stale', 'current', 'history', 'disposable'] as const;
export type MemoryKind = (typeof MEMORY_KINDS)[number];

export interface Remembered {
  doc: Doc;
  kind: MemoryKind;
  why: string;
  freshness: Freshness;
  /** The task whose contract or result it is. */
  view: TaskView | null;
}

const DISPOSABLE_DIR = /(?:^|\/)(scratch|tmp|temp)\//i;
const HISTORY_DIR = /(?:^|\/)(archived?|archives|history|attic|superseded|归档)\//i;
const GROWS = /(?:^|\/)(?:(?:\w+_)?LOG(?:[-_.].*)?|DECISIONS|JOURNAL|CHANGELOG)\.md$/i;

const ROLES: Record<string, string> = {
  CHARTER: 'what the project is for',
  STATE: 'the board, which `oversee sync` keeps true',
  SPEC: "its thread's contract",
};

export const isLog = (file: string): boolean => GROWS.test(file);

/** The kind that its place or its own word settles, whatever has changed since. */
function settledKind({ file, care }: Doc, view: TaskView | null): [MemoryKind, string] | null {
  const [disposable, history] = [DISPOSABLE_DIR.exec(file)?.[1], HISTORY_DIR.exec(file)?.[1]];
  if (disposable) return ['disposable', `it is in ${disposable}/`];
  if (care.tier === 'scratch') return ['disposable', 'its tier is scratch'];
  if (care.retired) return ['history', care.supersededBy ? `superseded by ${care.supersededBy}` : 'marked as retired'];
  if (history) return ['history', `it is in ${history}/`];
  if (care.quarantined) return ['stale', 'quarantined: known to be out of date'];
  if (isLog(file)) return ['history', 'a log, which only grows'];
  return view && isClosed(view) ? ['history', `${view.task.id} is ${view.stage}`] : null;
}

function whyCurrent({ file, care }: Doc, view: TaskView | null, { state, why }: Freshness): string {
  if (state === 'unwatched' && view) return `${view.task.id} is open`;
  const role = state === 'unwatched' && ROLES[/(\w+)\.md$/.exec(file)?.[1]?.toUpperCase() ?? ''];
  if (role) return role;
  const by = care.verifier && care.verifiedAt ? `verified by ${care.verifier}` : '';
  return [care.tier && `tier ${care.tier}`, by, state === 'unknown' ? `unknown: ${why}` : why]
    .filter(Boolean)
    .join('; ');
}

/** `hooks` holds the answers of the hooks that have been run. */
export function memoryOf(
  { tasks, git, now }: Overview,
  docs: Doc[],
  hooks = new Map<string, Freshness>(),
): Remembered[] {
  const views = new Map<string | undefined, TaskView>();
  for (const view of tasks.values()) views.set(view.task.file, view).set(view.task.result?.file, view);
  return docs.map((doc) => {
    const view = views.get(doc.file) ?? null;
    const [kind, why] = settledKind(doc, view) ?? [];
    if (kind && why) return { doc, kind, why, view, freshness: freshness('unwatched', why) };
    const found = freshnessOf(doc, { git, now, hooks });
    if (found.state === 'stale') return { doc, kind: 'stale', why: found.why, view, freshness: found };
    return { doc, kind: 'current', why: whyCurrent(doc, view, found), view, freshness: found };
  });
}
