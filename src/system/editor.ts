import { spawnSync } from 'node:child_process';
import { Refusal } from '../model/refusal.ts';

const TAKES_A_LINE = /(?:^|\/)(?:n?vim?|nano|emacs(?:client)?|micro|kak|hx|joe)(?:\s|$)/;

/** Opens an absolute path in the user's editor and waits. As in git, the setting is a shell command. */
export function runEditor(path: string, line = 1): void {
  const editor = process.env.VISUAL || process.env.EDITOR || 'vi';
  const args = line > 1 && TAKES_A_LINE.test(editor) ? [`+${line}`, path] : [path];
  // Blocking, or this process would go on reading the terminal and take some of the editor's keys.
  const exit = spawnSync('sh', ['-c', `${editor} "$@"`, 'sh', ...args], { stdio: 'inherit' }).status;
  if (exit === 126 || exit === 127)
    throw new Refusal(`The editor "${editor}" could not be started.`, 'Set EDITOR to one that is installed.');
}
