import { vi } from 'vitest';
import { decide } from '../../src/actions/gates/decide.ts';
import { parseInput } from '../../src/actions/parse-input.ts';
import { REVIEW_COMMANDS } from '../../src/actions/review/index.ts';
import type { SignedDraft } from '../../src/model/decisions.ts';
import { termsDigest } from '../../src/model/terms.ts';
import { Repo } from '../support/repo.ts';

/** Runs a command in this process. */
export async function call(repo: Repo, name: string, input = {}) {
  const { default: command } = await REVIEW_COMMANDS[name]();
  const context = { cwd: repo.dir, agent: 'planner', progress() {}, signal: new AbortController().signal };
  const answer = await command.run(parseInput(command, input, '', String), context);
  return { json: JSON.parse(JSON.stringify(answer.json())), text: answer.text(), exit: answer.exit ?? 0 };
}

export const sign = (repo: Repo, ...drafts: SignedDraft[]) => decide(repo.seat(), () => ({ drafts }));

const DETAILS = {
  accept: { against: [], judged: [], merge: null, adopted: false },
  reject: { findings: [] },
  verify: { commit: '', outcome: 'pass', checks: [], objections: [] },
};

/** Signs a verdict on a task's present result. */
export async function judge(repo: Repo, id: string, kind: keyof typeof DETAILS, details = {}) {
  const { task } = await repo.task(id);
  const covers = { task: id, hash: termsDigest(task.terms), result: task.result?.digest, change: null };
  return sign(repo, { kind, why: '', ...covers, ...DETAILS[kind], ...details });
}

/** Commits as of a time in UTC. */
export function commitAt(repo: Repo, time: string, message: string, files: Record<string, string | null> = {}) {
  vi.stubEnv('GIT_COMMITTER_DATE', `${time}Z`);
  repo.commit(message, files);
  vi.stubEnv('GIT_COMMITTER_DATE', undefined);
  return repo;
}

export function startAt(time: string, files: Record<string, string>) {
  const repo = new Repo();
  repo.git('init', '-q');
  return commitAt(repo, time, 'Start', files);
}

/** Each finding as "kind file", sorted. */
export async function breaksOf(repo: Repo): Promise<string[]> {
  return (await call(repo, 'doctor')).json.findings.map(({ kind, file }) => `${kind} ${file}`).sort();
}
