import * as z from 'zod/mini';
import { commitLine } from '../../model/findings/stale-doc.ts';
import { MEMORY_KINDS, type Remembered } from '../../model/memory.ts';
import { loadOverview } from '../../store/load.ts';
import { openWorkspace } from '../../store/workspace.ts';
import { defineCommand } from '../command.ts';
import { section, textTable } from '../text-table.ts';
import { fullReview } from './hooks.ts';

function memoryJson({ doc, kind, why, freshness }: Remembered): object {
  const commits = freshness.commits.map(({ sha }) => sha);
  return { file: doc.file, kind, why, tier: doc.care.tier || null, freshness: freshness.state, commits };
}

const rowsOf = ({ doc, why, freshness }: Remembered): string[][] => [
  [doc.file, why],
  ...freshness.commits.slice(0, 5).map((commit) => ['', commitLine(commit)]),
];

export default defineCommand({
  summary: 'Sort every document into stale, current, history and disposable, and say why',
  input: z.object({}),
  async run(_, { cwd, signal }) {
    const workspace = openWorkspace(cwd);
    const { memory } = await fullReview(workspace, await loadOverview(workspace), signal);
    const lines = (kind: string): string[] => textTable(memory.filter((each) => each.kind === kind).flatMap(rowsOf));
    return {
      json: () => ({ documents: memory.map(memoryJson) }),
      text: () =>
        MEMORY_KINDS.flatMap((kind) => section(kind.toUpperCase(), lines(kind)))
          .join('\n')
          .trimStart(),
    };
  },
});
