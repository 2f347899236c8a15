import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { approve } from '../../src/actions/gates/approve.ts';
import { Seat } from '../../src/actions/gates/seat.ts';
import { taskView } from '../../src/model/overview.ts';
import { loadOverview } from '../../src/store/load.ts';
import { openWorkspace } from '../../src/store/workspace.ts';

export const BIN = resolve(import.meta.dirname, '../../dist/oversee.cjs');

export const tempDir = () => mkdtempSync(join(tmpdir(), 'p-'));

/** A real git repository, and the ways in which a test acts on it. */
export class Repo {
  readonly dir: string;

  constructor(dir = tempDir()) {
    this.dir = dir;
  }

  static create(files: Record<string, string> = {}) {
    const repo = new Repo();
    repo.git('init', '-q');
    return repo.commit('Start', files, 'planner');
  }

  static clone(source: string) {
    const repo = new Repo();
    repo.git('clone', '-q', source, '.');
    return repo;
  }

  git(...args: string[]) {
    return execFileSync('git', args, { cwd: this.dir, encoding: 'utf8', stdio: 'pipe' }).trim();
  }

  path(file: string) {
    return join(this.dir, file);
  }

  read(file: string) {
    return readFileSync(this.path(file), 'utf8');
  }

  /** Null deletes a file. */
  write(files: Record<string, string | Buffer | null>) {
    for (const [file, text] of Object.entries(files)) {
      mkdirSync(dirname(this.path(file)), { recursive: true });
      if (text === null) rmSync(this.path(file), { recursive: true });
      else writeFileSync(this.path(file), text);
    }
    return this;
  }

  /** Fails if there is nothing to replace, so that a test cannot pass on an edit that never happened. */
  replace(file: string, from: string | RegExp, to: string) {
    const [before, after] = [this.read(file), this.read(file).replace(from, to)];
    if (before === after) throw new Error(`${file} has no ${from}`);
    return this.write({ [file]: after });
  }

  commit(message: string, files: Record<string, string | Buffer | null> = {}, author = 'worker') {
    this.write(files).git('add', '-A');
    this.git('commit', '-q', '--allow-empty', '-m', message, `--author=${author} <${author}@example.invalid>`);
    return this;
  }

  /** Runs the built program with no terminal. */
  run(args: string[], env: Record<string, string> = {}) {
    const options = { cwd: this.dir, encoding: 'utf8', env: { ...process.env, ...env }, maxBuffer: 1e9 } as const;
    const { status, stdout, stderr } = spawnSync(process.execPath, [BIN, ...args], options);
    return { exit: status, stdout, stderr };
  }

  json(...args: string[]) {
    return JSON.parse(this.run(['--json', ...args]).stdout);
  }

  get workspace() {
    return openWorkspace(this.dir);
  }

  overview() {
    return loadOverview(this.workspace, { fresh: true });
  }

  async task(id: string) {
    return taskView(await this.overview(), id);
  }

  /** For tests of a gate's action by itself. Stories go through a real terminal. */
  seat() {
    return Seat.take(this.workspace, { stdin: { isTTY: true }, stdout: { isTTY: true } });
  }

  async approve(...ids: string[]) {
    for (const id of ids) {
      const overview = await this.overview();
      await approve(this.seat(), overview, taskView(overview, id).task);
    }
    return this;
  }
}
