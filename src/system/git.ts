import { simpleGit } from 'simple-git';
import { Refusal } from '../model/refusal.ts';

export interface GitOptions {
  input?: string;
  env?: Record<string, string>;
  /** Exit codes besides 0 that are an answer rather than a failure. */
  okExits?: number[];
  /** Lets the repository's hooks and filters run. Only for what a person has just confirmed at a gate. */
  trusted?: boolean;
  /** oversee wrote this repository's config itself, so there are no drivers to look for. */
  ownRepository?: boolean;
  /** What `localDrivers` has just answered. Given that, the command starts before the call returns to the event loop. */
  drivers?: Record<string, string>;
}

export interface GitOutput {
  exit: number;
  bytes: Buffer;
  text: string;
}

/** Settings through which a repository could make a reading command run a program. */
const INERT = {
  'core.fsmonitor': 'false',
  'core.hooksPath': '/dev/null',
  'log.showSignature': 'false',
  'protocol.allow': 'never',
};
/** Settings that would change the output that we parse. */
const PLAIN = {
  'core.quotePath': 'false',
  'color.ui': 'false',
  'diff.noprefix': 'false',
  'diff.mnemonicPrefix': 'false',
  'log.showRoot': 'true',
  'log.follow': 'false',
};
/** Every command that prints a patch needs these. */
export const NO_DIFF_DRIVERS = ['--no-ext-diff', '--no-textconv', '--no-color'];

// GIT_DIR and its kin, as set inside a hook, would point every command at the wrong place.
const USERS_OWN = /^GIT_(?:AUTHOR_|COMMITTER_|CONFIG_(?:GLOBAL|SYSTEM|NOSYSTEM)$|EXEC_PATH$)/;
const USES_FILTERS =
  /^(?:status|diff|add|checkout|checkout-index|read-tree|update-index|ls-files|worktree|merge|merge-tree|stash|archive|restore|reset|hash-object)$/;

/** The one way in which oversee runs git. Unless `trusted` is given, it runs nothing that the repository names. */
export async function runGit(dir: string, args: string[], options: GitOptions = {}): Promise<GitOutput> {
  const mayRunDrivers = !options.trusted && !options.ownRepository && USES_FILTERS.test(args[0] ?? '');
  const drivers = mayRunDrivers ? (options.drivers ?? (await localDrivers(dir))) : {};
  const settings = Object.entries({ ...PLAIN, ...(options.trusted ? {} : INERT), ...drivers });
  const env: Record<string, string | undefined> = {
    ...Object.fromEntries(
      Object.entries(process.env).filter(([name]) => !name.startsWith('GIT_') || USERS_OWN.test(name)),
    ),
    // Watching must never take the index lock from under an agent's commit.
    GIT_OPTIONAL_LOCKS: '0',
    GIT_TERMINAL_PROMPT: '0',
    GIT_NO_LAZY_FETCH: '1',
    GIT_NO_REPLACE_OBJECTS: '1',
    // Not "-c": a driver's name may hold "=".
    GIT_CONFIG_COUNT: String(settings.length),
    ...Object.fromEntries(
      settings.flatMap(([key, value], index) => [
        [`GIT_CONFIG_KEY_${index}`, key],
        [`GIT_CONFIG_VALUE_${index}`, value],
      ]),
    ),
    ...options.env,
  };
  let outcome = { exit: -1, bytes: Buffer.alloc(0), complaint: '' };
  const git = simpleGit({
    baseDir: dir,
    allowConfig: settings.map(([key]) => key),
    allowEnvironment: Object.keys(env),
    completion: { onClose: true, onExit: false },
    input: () => options.input,
    errors(error, { exitCode, stdOut, stdErr }) {
      outcome = { exit: exitCode, bytes: Buffer.concat(stdOut), complaint: Buffer.concat(stdErr).toString().trim() };
      return exitCode < 0 ? error : undefined;
    },
  });
  // simple-git waits 50 ms after a command that printed nothing. A blank line on its stderr spares that, once it listens.
  git.outputHandler((_command, _stdout, stderr) => process.nextTick(() => stderr.unshift('\n')));
  const text = await git
    .env(env)
    .raw(args)
    .catch((error: Error) => {
      throw new Refusal(
        `git could not be run: ${error.message.trim().split('\n')[0]}`,
        'Check that git is installed and on the PATH.',
      );
    });
  if (outcome.exit === 0 || options.okExits?.includes(outcome.exit))
    return { exit: outcome.exit, bytes: outcome.bytes, text };
  throw new Refusal(
    `git ${args[0]} failed: ${outcome.complaint || text.trim() || `exit ${outcome.exit}`}`,
    'Put that right and try again.',
  );
}

export async function git(dir: string, args: string[], options?: GitOptions): Promise<string> {
  return (await runGit(dir, args, options)).text;
}

/** The paths that a command prints under `-z`. */
export async function gitPaths(dir: string, args: string[]): Promise<string[]> {
  return (await git(dir, args)).split('\0').filter(Boolean);
}

/** Stages these paths as they are on disk, deleted ones included. */
export async function stage(dir: string, paths: string[], options?: GitOptions): Promise<void> {
  const input = paths.map((path) => `${path}\0`).join('');
  if (input) await git(dir, ['update-index', '--add', '--remove', '-z', '--stdin'], { ...options, input });
}

/** Blanks the filters and merge drivers that the repository's own config defines. The user's, such as LFS, stay. */
export async function localDrivers(dir: string): Promise<Record<string, string>> {
  const listed = (await git(dir, ['config', '--list', '--show-scope', '--name-only', '-z'])).split('\0');
  const local = listed.filter((_, index) =>
    /^(?:local|worktree)$/.test(index % 2 === 1 ? (listed[index - 1] ?? '') : ''),
  );
  const blanked = local.flatMap((key) => {
    if (/^merge\..*\.driver$/s.test(key)) return [[key, 'false']];
    const filter = /^(filter\..*)\.(?:clean|smudge|process)$/s.exec(key)?.[1];
    return filter
      ? [
          [key, ''],
          [`${filter}.required`, 'false'],
        ]
      : [];
  });
  return Object.fromEntries(blanked);
}

/** The bytes of each blob id or "commit:path", from one process; null for one that does not exist. */
export async function readBlobBytes(dir: string, names: string[]): Promise<(Buffer | null)[]> {
  if (names.length === 0) return [];
  const input = names.map((name) => `${name.includes('\n') ? '-' : name}\n`).join('');
  const { bytes } = await runGit(dir, ['cat-file', '--batch'], { input });
  let offset = 0;
  return names.map(() => {
    const start = bytes.indexOf('\n', offset) + 1;
    const size = /^[0-9a-f]+ \w+ (\d+)\n$/.exec(bytes.toString('latin1', offset, start))?.[1];
    offset = size === undefined ? start : start + Number(size) + 1;
    return size === undefined ? null : bytes.subarray(start, offset - 1);
  });
}

export async function readBlobs(dir: string, names: string[]): Promise<(string | null)[]> {
  return (await readBlobBytes(dir, names)).map((bytes) => bytes && new TextDecoder().decode(bytes));
}

/** A path as a pathspec that means that path alone, whatever marks it holds. */
export const literal = (path: string): string => `:(literal)${path}`;
