import { posix } from 'node:path';
import { covers, fixedPart } from '../boundary.ts';
import { type Link, lineAt } from '../documents.ts';
import { graphOf } from '../graph.ts';
import type { Remembered } from '../memory.ts';
import { type Break, FOLD_ABOVE, type Grounds, listOf, type Rule, topOf } from './finding.ts';

const CITED_PATH = /(?<![\w./:\p{L}-])(?:[\w.\p{L}-]+\/)+[\w.\p{L}-]*\w\.[a-z]\w{0,4}(?![\w/*])/gu;
const NOT_YET =
  /\b(?:no|not|missing|absent|yet|will|await\w*|waiting|when|once|pending|expected|delet\w+|remov\w+)\b|[无未等待将]|没有/i;
const PLACEHOLDER = /[<>{}$…]|\.{3}|^(?:url|link|path)$|path\/to/i;

const REFERRAL = /(?:\b[Ss]ee(?: also)?|\b(?:described|documented|details) in|[详参]见) ?`([^`\s]+\.md)`/g;

const FIX = 'Point it to where the file is now, or bring the file back.';

function citedIn(text: string, line: number): Link[] {
  const clauses = text.replace(/\]\([^)]*\)/g, ']').split(/[;；|]/);
  return clauses.flatMap((clause) =>
    NOT_YET.test(clause) ? [] : [...clause.matchAll(CITED_PATH)].map(([target]) => ({ target, line })),
  );
}

/** Paths that are offered as evidence or as a source, besides Markdown links. */
function citations({ doc, view }: Remembered, evidenceCells: Map<number, string> | undefined): Link[] {
  const { covers: covered, numbersFrom, supersededBy, lines } = doc.care;
  const keyed = (key: string, paths: string[]): Link[] =>
    paths
      .filter((path) => /^\S*[./]\S*$/.test(path) && !path.includes('://'))
      .map((target) => ({ target, line: lines[key] ?? 1 }));
  const result = view?.task.result?.file === doc.file ? view.task.result : null;
  const queued = evidenceCells ? doc.prose.split('\n').map((text) => (/^\s*[-*+] \[.\]/.test(text) ? text : '')) : [];
  return [
    ...keyed(
      'covers',
      covered.map((pattern) => (fixedPart(pattern) === pattern ? pattern : fixedPart(pattern).replace(/[^/]*$/, ''))),
    ),
    ...[...doc.prose.matchAll(REFERRAL)].flatMap(({ 1: path = '', index }) => citedIn(path, lineAt(doc.prose, index))),
    ...keyed('numbers_from', numbersFrom),
    ...keyed('superseded_by', [supersededBy]),
    ...(result?.claims ?? []).flatMap(({ evidence, line }) => citedIn(evidence.join(' '), line)),
    ...queued.flatMap((text, index) => citedIn(evidenceCells?.get(index + 1) ?? text, index + 1)),
  ];
}

function brokenIn(remembered: Remembered, grounds: Grounds, cells: Map<number, string> | undefined): Break[] {
  const { doc, view } = remembered;
  // Its files may be on its branch alone, and a contract may point at what it is about to make.
  const onBranch = [view?.task.result?.branch, view?.task.branch].some(
    (name) => name && !/^(?:main|master)$/.test(name),
  );
  if (onBranch && view?.task.result?.file === doc.file) return [];
  const isToCome = (path: string): boolean =>
    !!view && !view.task.result && view.task.terms.may.some((each) => covers(each, path));
  const folders = [posix.dirname(doc.file), '.', doc.file.split('/').slice(0, 2).join('/')];
  const missing = [...doc.links, ...citations(remembered, cells)].filter(({ target }) => {
    if (target === '' || PLACEHOLDER.test(target)) return false;
    // Only the link as written may lead out of the project.
    const paths = folders
      .map((folder) => posix.join(folder, target))
      .filter((path, index) => index === 0 || !path.startsWith('../'));
    if (paths.some((path) => isToCome(path) || grounds.exists(path) || grounds.exists(`${path}.md`))) return false;
    return !cells || !grounds.files.some((file) => file.endsWith(`/${target}`));
  });
  const pathOf = ({ target }: Link): string =>
    posix.join(target.startsWith('.') ? posix.dirname(doc.file) : '.', target);
  const [first, ...others] = missing;
  if (first && missing.length > FOLD_ABOVE) {
    const detail = `It points to ${listOf(missing.map(({ target }) => target))}, none of which exist.`;
    const also = others.slice(0, 10).map(({ line }) => ({ file: doc.file, line }));
    return [
      { kind: 'broken-link', file: doc.file, line: first.line, detail, fix: FIX, also, missing: missing.map(pathOf) },
    ];
  }
  return missing.map((link) => ({
    kind: 'broken-link',
    file: doc.file,
    line: link.line,
    detail: `It points to ${link.target}, which does not exist.`,
    fix: FIX,
    missing: [pathOf(link)],
  }));
}

export const brokenLink: Rule = (grounds) => {
  const { overview, memory } = grounds;
  const rows = overview.threads.flatMap(({ thread }) => thread.row ?? []);
  const cells = new Map(rows.map((row) => [row.line, row.evidence]));
  const live = memory.filter(
    ({ doc, kind }) =>
      (kind === 'current' || kind === 'stale') && !doc.care.quarantined && !/templates?[./]/i.test(doc.file),
  );
  const inDocs = live.flatMap((each) => brokenIn(each, grounds, each.doc.file === rows[0]?.file ? cells : undefined));
  const dependencies = [...graphOf(overview).nodes.values()].flatMap(({ id, view, missing, settled }): Break[] => {
    if (!view || view.task.declared || settled || view.standing.killed || missing.length === 0) return [];
    const detail = `${id} depends on ${listOf(missing)}, which this project does not have.`;
    return [
      {
        kind: 'broken-link',
        ...topOf(view.task.file),
        task: id,
        detail,
        fix: 'Correct the id, or drop the dependency.',
      },
    ];
  });
  return [...dependencies, ...inDocs];
};
