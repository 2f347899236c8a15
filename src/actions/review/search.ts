import * as z from 'zod/mini';
import { EXIT } from '../../model/refusal.ts';
import { search } from '../../model/search.ts';
import { oneLine } from '../../model/words.ts';
import { loadOverview } from '../../store/load.ts';
import { searchIndex } from '../../store/search.ts';
import { openWorkspace } from '../../store/workspace.ts';
import { defineCommand, field, someText } from '../command.ts';

export default defineCommand({
  summary: 'Search tasks, results, logs, decisions, dead ends, the journal and every other document',
  input: z.object({
    text: field('words that must all be there; "quotes" keep a phrase together', someText()),
    limit: field('the most matches to list; 50 unless given', z.optional(z.int().check(z.positive()))),
  }),
  positional: ['text'],
  async run({ text, limit = 50 }, { cwd }) {
    const workspace = openWorkspace(cwd);
    const found = search(await searchIndex(workspace, await loadOverview(workspace)), text, limit + 1);
    const matches = found.slice(0, limit);
    const more = found.length > limit;
    const lines = matches.flatMap(({ kind, title, file, line, excerpt }) => [
      oneLine(`${file}:${line} (${kind}${title === file ? '' : `: ${title}`})`),
      `  ${excerpt}`,
    ]);
    return {
      json: () => ({ matches, more }),
      text: () =>
        [...lines, ...(more ? ['There are more; raise --limit.'] : [])].join('\n') || 'Nothing has all of those words.',
      exit: matches.length > 0 ? EXIT.yes : EXIT.no,
    };
  },
});
