import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { Refusal } from '../../model/refusal.ts';
import type { Workspace } from '../../store/workspace.ts';

/** The ids of the breaks, from a `doctor` in a process of its own that gives way to everything else. */
export async function breaksApart({ root }: Workspace, signal: AbortSignal): Promise<string[]> {
  const doctor = [process.execPath, process.argv[1] ?? '', '-C', root, 'doctor', '--json', '--skip-hooks'];
  const child = spawn('nice', doctor, { signal, stdio: ['ignore', 'pipe', 'ignore'] });
  const [printed] = await Promise.all([text(child.stdout), once(child, 'close')]);
  const answer: { findings?: { id: string }[]; error?: string; hint?: string } = JSON.parse(printed);
  if (!answer.findings) throw new Refusal(answer.error ?? '', answer.hint ?? '');
  return answer.findings.map(({ id }) => id);
}
