import type { Overview } from '../model/overview.ts';
import { indexOf, type SearchIndex } from '../model/search.ts';
import { readLibrary } from './documents.ts';
import { lostEntries } from './lost-entries.ts';
import type { Workspace } from './workspace.ts';

/** Everything that the project says, and the entries that its logs have lost. */
export async function searchIndex(workspace: Workspace, overview: Overview): Promise<SearchIndex> {
  const [losses, { docs }] = await Promise.all([lostEntries(workspace, overview), readLibrary(workspace)]);
  return indexOf(overview, docs, losses);
}
