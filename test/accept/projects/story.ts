import { execFileSync } from 'node:child_process';
import { Repo } from '../../support/repo.ts';

type Files = Record<string, string | null>;

/** The right answers for a project, written with it. */
export interface Truth {
  /** The objections that a task must draw. An empty list means acceptable; `unready` is neither acceptable nor faked. */
  tasks: Record<string, string[] | 'unready'>;
  /** `kind file`, for every finding that is planted. */
  findings: string[];
  /** Matches `kind file` of findings that are true but follow from something else. */
  tolerated: RegExp;
  /** A path into `status --json`, with ids in place of list positions, and its value. */
  status: Record<string, unknown>;
}

/** A repository whose commits carry their own authors and days. */
export class Story extends Repo {
  private minute = 0;

  constructor() {
    super();
    this.git('init', '-q', '-b', 'main');
  }

  on(day: string, author: string, message: string, files: Files = {}) {
    const date = new Date(Date.parse(`${day}T09:00:00Z`) + this.minute++ * 120_000).toISOString();
    const env = { ...process.env, GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date };
    const args = ['commit', '-q', '--allow-empty', '-m', message, `--author=${author} <dev@example.invalid>`];
    this.write(files).git('add', '-A');
    execFileSync('git', args, { cwd: this.dir, env });
    return this;
  }

  /** The edit of a file, as an argument for `on`. */
  edit(file: string, from: string | RegExp, to: string) {
    return { [file]: this.replace(file, from, to).read(file) };
  }

  branch(name: string, work: () => void) {
    this.git('checkout', '-q', '-b', name);
    work();
    this.git('checkout', '-q', 'main');
  }
}

/** Markdown in a template literal, with ´ for a backtick. */
export const md = (parts: TemplateStringsArray, ...values: unknown[]) =>
  String.raw(parts, ...values).replaceAll('´', '`');
