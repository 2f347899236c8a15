import { cleanText } from '../../model/clean-text.ts';
import { needsYouText } from '../../model/row-text.ts';
import { oneLine } from '../../model/words.ts';
import type { LiveProject } from './live-project.ts';
import { itemKey } from './walk.ts';

const SAVE_TITLE = '\u001b[22;2t';
const RESTORE_TITLE = '\u001b[23;2t';
const BELL = '\u0007';

/** Keeps the count in the terminal's title, and rings once when something new needs the overseer. */
export function announceInbox(live: LiveProject): () => void {
  const rings = !/^(?:0|off|no|false)$/i.test(process.env.OVERSEE_BELL ?? '');
  let known: Set<string> | null = null;
  let title = '';
  const announce = (): void => {
    const { inbox, project, git } = live.state.overview;
    const name = oneLine(cleanText(project.charter.title)).slice(0, 60);
    const next = `${needsYouText(inbox.length)} - ${name}`;
    if (next !== title) process.stdout.write(`\u001b]2;${next}\u001b\\`);
    title = next;
    if (git.state === 'pending') return;
    const keys = inbox.map(itemKey);
    if (rings && keys.some((key) => known?.has(key) === false)) process.stdout.write(BELL);
    known = new Set(keys);
  };
  process.stdout.write(SAVE_TITLE);
  announce();
  const unsubscribe = live.subscribe(announce);
  return () => {
    unsubscribe();
    process.stdout.write(RESTORE_TITLE);
  };
}
