import { localDay } from '../../model/days.ts';
import { journalDraft } from '../../model/news/journal-draft.ts';
import type { News } from '../../model/news/news.ts';
import { loadOverview } from '../../store/load.ts';
import type { Workspace } from '../../store/workspace.ts';
import { addEntry, withRecordLock } from '../../store/write.ts';

/** A day that has its entry already gets no second one. */
export function addJournalDraft(workspace: Workspace, news: News): Promise<void> {
  return withRecordLock(workspace, async () => {
    const overview = await loadOverview(workspace);
    const { journal } = overview.project;
    const today = localDay(overview.now);
    if (journal.entries.some(({ at }) => at?.startsWith(today))) return;
    addEntry(workspace, journal, { at: today, machinePart: '', ...journalDraft(news, overview) }, '# JOURNAL\n');
  });
}
