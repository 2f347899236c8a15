import { spawnSync } from 'node:child_process';
import { verifyTask } from '../../src/actions/checks/verify-task.ts';
import { resultText, smallProject, T1, taskText } from '../support/documents.ts';
import { Repo } from '../support/repo.ts';

export const ID = 'T1/TASK-01';
export const TASK = `${T1}/tasks/TASK-01.md`;
export const RESULT = `${T1}/tasks/RESULT-01.md`;

export type Files = Record<string, string | null>;

export interface Job {
  goal?: string;
  may?: string;
  /** Further lines of the contract. */
  terms?: string;
  check: string | null;
  criterion?: string;
  /** The project before the work. */
  base?: Record<string, string>;
}

export function plan({ goal = 'Make it work', may = '**', terms = '', check, criterion = 'It works', base = {} }: Job) {
  const task = taskText({ title: goal, may, checks: { [criterion]: check }, extra: terms });
  return Repo.create({ ...base, ...smallProject(task) }).approve(ID);
}

export const result = (claim = 'exit 0', extra = '', status = 'done') => ({
  [RESULT]: resultText({ status, claims: { 'It works': claim }, extra }),
});

/** An approved task with a result, committed along with `work`. */
export async function delivered(job: Job, work: Files = { 'src/work.txt': 'done\n' }, claim?: string) {
  return (await plan(job)).commit(`${ID}: work`, { ...work, ...result(claim) });
}

export async function rerun(repo: Repo, id = ID, options = {}) {
  return verifyTask(repo.workspace, await repo.overview(), id, { by: 'verifier', ...options });
}

export const kindsOf = ({ objections }) => [...new Set(objections.map(({ kind }) => kind))];

const found = new Map<string, boolean>();

/** Whether a command runs here. Tests that need another program skip without it. */
export function has(command: string) {
  if (!found.has(command)) found.set(command, spawnSync('sh', ['-c', command]).status === 0);
  return found.get(command);
}
