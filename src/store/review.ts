// Gathers what the rules for breaks look at, and runs them.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { logReader } from '../formats/log/read-log.ts';
import type { Doc } from '../model/documents.ts';
import type { Finding, Grounds } from '../model/findings/finding.ts';
import { findingsBy, RULES, type Sifted, sift } from '../model/findings/index.ts';
import { VERDICT_LOG } from '../model/findings/verdicts.ts';
import type { Freshness } from '../model/freshness.ts';
import { memoryOf, type Remembered } from '../model/memory.ts';
import type { Overview } from '../model/overview.ts';
import type { Problem } from '../model/project.ts';
import { git } from '../system/git.ts';
import { readLibrary } from './documents.ts';
import { lostEntries } from './lost-entries.ts';
import type { Workspace } from './workspace.ts';

export interface Review extends Sifted {
  memory: Remembered[];
  /** What could not be checked, and why. */
  unknown: string[];
  /** Documents that could not be read. */
  problems: Problem[];
}

export interface ReviewOptions {
  /** Asks the approved hooks. Without it, a document that has one is `unknown`. */
  runHooks?(docs: Doc[]): Promise<Map<string, Freshness>>;
  /** Awaited between steps, so that a screen can put its keys first. */
  giveWay?(): Promise<unknown>;
}

async function withoutIgnored({ root, repo }: Workspace, findings: Finding[]): Promise<Finding[]> {
  const paths = findings.flatMap(({ missing = [] }) => missing.map((path) => `./${path}\0`));
  if (!repo || paths.length === 0) return findings;
  const options = { input: paths.join(''), okExits: [1, 128] };
  const ignored = new Set((await git(root, ['check-ignore', '--no-index', '--stdin', '-z'], options)).split('\0'));
  return findings.filter(({ missing }) => !missing?.every((path) => ignored.has(`./${path}`)));
}

function unknowns({ git }: Overview, memory: Remembered[]): string[] {
  const ofDocs = memory.flatMap(({ doc, freshness: { state, why } }) =>
    state === 'unknown' ? `Whether ${doc.file} is stale: ${why}.` : [],
  );
  const reason = git.state === 'read' ? git.shallow && 'this clone is shallow' : 'reason' in git && git.reason;
  return [...(reason ? [`Whether a log lost entries: ${reason}.`] : []), ...ofDocs];
}

/** Breaks and memory. */
export async function loadReview(
  workspace: Workspace,
  overview: Overview,
  options: ReviewOptions = {},
): Promise<Review> {
  const [losses, { files, docs, problems }] = await Promise.all([
    lostEntries(workspace, overview),
    readLibrary(workspace, options.giveWay),
  ]);
  const memory = memoryOf(overview, docs, await options.runHooks?.(docs));
  const verdictLogs = memory.filter(({ doc, view }) => !view && VERDICT_LOG.test(doc.file));
  const grounds: Grounds = {
    overview,
    memory,
    files,
    losses,
    docs: new Map(docs.map((doc) => [doc.file, doc])),
    verdictEntries: verdictLogs.flatMap(({ doc }) => logReader.read(doc.text, doc.file).value.entries),
    exists: (path) => path.startsWith('../') || existsSync(join(workspace.root, path)),
  };
  const found: Finding[][] = [];
  for (const rule of RULES) {
    await options.giveWay?.();
    found.push(findingsBy(rule, grounds));
  }
  const findings = await withoutIgnored(workspace, found.flat());
  return { ...sift(findings, grounds), memory, unknown: unknowns(overview, memory), problems };
}
