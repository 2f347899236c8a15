import type { Overview } from '../../model/overview.ts';
import { loadOverview, readFiles, weigh } from '../../store/load.ts';
import type { Workspace } from '../../store/workspace.ts';

/** A format's own status settles what is ready, so git is asked only once something has been signed. */
export async function loadForPlanning(workspace: Workspace): Promise<Overview> {
  if (!workspace.format.ownStatus) return loadOverview(workspace);
  const overview = weigh(workspace, readFiles(workspace).project);
  return overview.record.projectId === null ? overview : loadOverview(workspace);
}
