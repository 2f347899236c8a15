// Generated projects. Ours carry what real ones do: history, long LOGs, results, reruns and signed decisions.
import { execFileSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { approvalDraft } from '../src/actions/gates/approve.ts';
import { opening } from '../src/actions/gates/decide.ts';
import { pinOf } from '../src/model/change.ts';
import type { SignedDraft } from '../src/model/decisions.ts';
import type { TaskView } from '../src/model/overview.ts';
import { missingPins } from '../src/model/pins.ts';
import { HOUR, minuteStamp } from '../src/model/time.ts';
import { loadOverview } from '../src/store/load.ts';
import { openWorkspace } from '../src/store/workspace.ts';
import { addSigned } from '../src/store/write-signed.ts';
import { signingKey } from '../src/system/keys.ts';

export interface Shape {
  threads: number;
  tasksEach: number;
  /** Further commits, and unmerged branches, that belong to no task. */
  commits?: number;
  branches?: number;
  /** Further entries in the first thread's LOG. */
  entries?: number;
  /** Further source files. */
  files?: number;
  /** The second check of every task, in place of a quick one. */
  check?: string;
}

export interface Commit {
  message: string;
  files: Record<string, string>;
  branch?: string;
}

const VERBS = [
  'Parse',
  'Index',
  'Cache',
  'Rank',
  'Merge',
  'Export',
  'Validate',
  'Stream',
  'Compress',
  'Measure',
  'Sample',
];
const NOUNS = ['invoices', 'sensor frames', 'map tiles', 'user sessions', 'audit records', 'thumbnails', 'price feeds'];

export const titleOf = (serial: number): string => `${VERBS[serial % 11]} the ${NOUNS[serial % 7]} of batch ${serial}`;
export const goalOf = (serial: number): string =>
  `${titleOf(serial)} so that later stages can rely on one form of them.`;
export const notesOf = (serial: number): string[] => [
  `read the existing code for batch ${serial} and wrote down the cases`,
  'first attempt FAILED on empty input; added a guard and a test',
  'all checks pass; wrote up the result',
];

/** Of every twenty tasks, twelve are accepted, two delivered (one of them rerun), three approved and three drafts. */
export function stageOf(serial: number): 'accepted' | 'delivered' | 'approved' | 'draft' {
  const place = serial % 20;
  return place < 12 ? 'accepted' : place < 14 ? 'delivered' : place < 17 ? 'approved' : 'draft';
}

export const range = (count = 0): number[] => Array.from({ length: count }, (_, index) => index);

export function git(dir: string, args: string[], input?: string): string {
  return execFileSync('git', args, { cwd: dir, input, encoding: 'utf8', maxBuffer: 1e9 });
}

/** Makes a repository with these commits, spread over the last hundred days. */
export function importHistory(dir: string, commits: Commit[]): void {
  mkdirSync(dir, { recursive: true });
  git(dir, ['init', '-q', '--initial-branch=main']);
  const data = (text: string): string => `data ${Buffer.byteLength(text)}\n${text}\n`;
  const stream = commits.map(({ message, files, branch }, index) => {
    const at = Math.floor((Date.now() - 2400 * HOUR * (1 - index / commits.length)) / 1000);
    const changes = Object.entries(files).map(([path, text]) => `M 644 inline ${path}\n${data(text)}`);
    const head = `commit refs/heads/${branch ?? 'main'}\ncommitter worker <worker@example.invalid> ${at} +0000\n${data(message)}`;
    return `${head}${branch ? 'from refs/heads/main\n' : ''}${changes.join('')}`;
  });
  git(dir, ['fast-import', '--quiet'], stream.join(''));
  git(dir, ['reset', '-q', '--hard']);
}

const contractOf = (serial: number, check = 'test -f CHARTER.md'): string => `# ${titleOf(serial)}

owner-agent: worker-${serial % 9}

## Goal
${goalOf(serial)}

## Execution boundary
- MAY touch: \`src/m${Math.floor(serial / 100)}/b${serial}.js\`
- MUST NOT touch: \`data/\`

## Acceptance criteria
- [ ] The module exists — how to verify: \`test -f src/m${Math.floor(serial / 100)}/b${serial}.js\`; expected evidence: exit 0
- [ ] Nothing else broke — how to verify: \`${check}\`; expected evidence: exit 0

## Stop / escalation conditions
- Stop and escalate if: the input has no stable order
- Retry budget: 3 cycles
`;

const resultOf = (serial: number): string => `# RESULT

status: done

## Result
- Reached: batch ${serial} is handled, with tests.
- Files touched: \`src/m${Math.floor(serial / 100)}/b${serial}.js\`

## Acceptance criteria self-check
- [x] The module exists — observed: exit 0
- [x] Nothing else broke — observed: exit 0
`;

function commitsOf({ threads, tasksEach, commits, branches, entries, files, check }: Shape): Commit[] {
  const rows = range(threads).map(
    (index) => `| T${index + 1}-stream-${index + 1} | working | $${index % 90} / $100 | next task |`,
  );
  const plan: Commit['files'] = {
    'CHARTER.md': `# benchmark · CHARTER\nGoal: Move every batch to the new pipeline.\nBudget: $${threads * 100}\n`,
    'STATE.md': `# STATE\nCritical path: T1\n\n| thread | current stage | budget used / cap | next |\n|---|---|---|---|\n${rows.join('\n')}\n`,
    ...Object.fromEntries(
      range(files).map((index) => [`vendor/p${index % 200}/f${index}.js`, `export default ${index};\n`]),
    ),
  };
  const work: Commit[] = [];
  for (const thread of range(threads)) {
    const dir = `threads/T${thread + 1}-stream-${thread + 1}`;
    const stamp = (share: number): string => minuteStamp(Date.now() - 2400 * HOUR * (1 - share));
    let log = '# LOG\n\n## Current snapshot\nWorking through the batches.\n\n## Work log\n';
    if (thread === 0)
      log += range(entries)
        .map((index) => `- ${stamp(index / 1e6)} step ${index} of the long run finished\n`)
        .join('');
    Object.assign(plan, {
      [`${dir}/SPEC.md`]: `# SPEC\nGoal: Stream ${thread + 1} of the move.\n`,
      [`${dir}/LOG.md`]: log,
    });
    for (const task of range(tasksEach)) {
      const [serial, number] = [thread * tasksEach + task, String(task + 1).padStart(2, '0')];
      plan[`${dir}/tasks/TASK-${number}.md`] = contractOf(serial, check);
      if (!['accepted', 'delivered'].includes(stageOf(serial))) continue;
      log += notesOf(serial)
        .map((note) => `- ${stamp(0.2 + (0.7 * task) / tasksEach)} TASK-${number}: ${note}\n`)
        .join('');
      const code = { [`src/m${Math.floor(serial / 100)}/b${serial}.js`]: `export const batch = ${serial};\n` };
      const logged = task % 20 === 13 || task === tasksEach - 1 ? { [`${dir}/LOG.md`]: log } : {};
      work.push({
        message: `T${thread + 1}/TASK-${number}: ${titleOf(serial)}`,
        files: { ...code, ...logged, [`${dir}/tasks/RESULT-${number}.md`]: resultOf(serial) },
      });
    }
  }
  const chores = range(commits).map((index) => ({
    message: `Tidy ${index}`,
    files: { [`tools/t${index % 50}.sh`]: `echo ${index}\n` },
  }));
  const sides = range(branches).map((index) => ({
    message: `Try ${index}`,
    branch: `try/${index}`,
    files: { [`tries/${index}.txt`]: `${index}\n` },
  }));
  return [{ message: 'Plan', files: plan }, ...work, ...chores, ...sides];
}

function signedFor({ task, change }: TaskView, serial: number): SignedDraft[] {
  const approval = approvalDraft(task);
  if (!task.result || !change || serial % 20 === 12) return stageOf(serial) === 'draft' ? [] : [approval];
  const pin = { task: task.id, hash: approval.hash, why: '', result: task.result.digest, change: pinOf(change) };
  const checks = task.terms.criteria.map(() => ({ verdict: 'pass' as const, exit: 0, observed: 'exit 0' }));
  const rerun: SignedDraft = {
    kind: 'verify',
    ...pin,
    commit: change.commits[0]?.sha ?? '',
    outcome: 'pass',
    checks,
    objections: [],
  };
  const acceptance: SignedDraft = { kind: 'accept', ...pin, against: [], judged: [], merge: null, adopted: false };
  return stageOf(serial) === 'accepted' ? [approval, rerun, acceptance] : [approval, rerun];
}

export async function makeSwarmProject(dir: string, shape: Shape): Promise<void> {
  importHistory(dir, commitsOf(shape));
  const workspace = openWorkspace(dir);
  const overview = await loadOverview(workspace, { fresh: true });
  const pins = missingPins(overview.project.charter, overview.project.threads, overview.record);
  const drafts = [...opening(overview), ...pins, ...[...overview.tasks.values()].flatMap(signedFor)];
  addSigned(workspace, overview, { name: 'overseer', key: await signingKey('overseer') }, drafts);
  git(dir, ['add', '-A']);
  git(dir, ['commit', '-qm', 'Sign']);
}
