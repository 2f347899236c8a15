import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { git } from './projects.ts';

/** Set BENCH_DIR to keep the generated projects between runs. */
export const DIR = process.env.BENCH_DIR ?? mkdtempSync(join(tmpdir(), 'oversee-bench-'));
if (!process.env.BENCH_DIR) process.on('exit', () => rmSync(DIR, { recursive: true, force: true }));

mkdirSync(DIR, { recursive: true });
writeFileSync(join(DIR, 'gitconfig'), '[user]\nname = overseer\nemail = overseer@example.invalid\n[gc]\nauto = 0\n');
Object.assign(process.env, {
  OVERSEE_HOME: join(DIR, 'home'),
  GIT_CONFIG_GLOBAL: join(DIR, 'gitconfig'),
  LC_ALL: 'C.UTF-8',
});
delete process.env.NO_COLOR;
// With this set, Node reads every certificate before it runs anything, in both tools alike.
delete process.env.NODE_EXTRA_CA_CERTS;

export const OVERSEE = resolve('dist/oversee.cjs');

export function clearCache(): void {
  rmSync(join(DIR, 'home', 'cache'), { recursive: true, force: true });
}

/** The folder of a project as it was generated, with nothing left of an earlier measurement. */
export async function project(name: string, make: (dir: string) => unknown): Promise<string> {
  const dir = join(DIR, name);
  if (existsSync(dir)) git(dir, ['reset', '-q', '--hard', 'generated']);
  else {
    await make(dir);
    git(dir, ['tag', 'generated']);
  }
  // Git rereads every file that is as new as its index, which a project at rest does not have.
  await new Promise((done) => setTimeout(done, 1100));
  git(dir, ['update-index', '--refresh']);
  rmSync(join(DIR, 'home', 'state'), { recursive: true, force: true });
  return dir;
}

export function printTable(title: string, rows: (string | number)[][]): void {
  const show = (cell: string | number): string => (typeof cell === 'number' ? cell.toFixed(cell < 20 ? 1 : 0) : cell);
  const [header = [], ...body] = rows.map((row) => row.map(show));
  console.log(
    `\n${title}\n\n${[header, header.map(() => '---'), ...body].map((row) => `| ${row.join(' | ')} |`).join('\n')}`,
  );
}
