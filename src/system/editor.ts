import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { Refusal } from '../model/refusal.ts';

const TAKES_A_LINE = /(?:^|\/)(?:n?vim?|nano|emacs(?:client)?|micro|kak|hx|joe)(?:\s|$)/;

/** Opens an absolute path in the user's editor and waits. As in git, the setting is a shell command. */
export async function runEditor(path: string, line = 1): Promise<void> {
  const editor = process.env.VISUAL || process.env.EDITOR || 'vi';
  const args = line > 1 && TAKES_A_LINE.test(editor) ? [`+${line}`, path] : [path];
  const [exit] = await once(spawn('sh', ['-c', `${editor} "$@"`, 'sh', ...args], { stdio: 'inherit' }), 'exit');
  if (exit === 126 || exit === 127)
    throw new Refusal(`The editor "${editor}" could not be started.`, 'Set EDITOR to one that is installed.');
}
