// When this person last looked at this project. It is their own, so it stays out of the repository.
import type { Look } from '../model/news/window.ts';
import type { Overview } from '../model/overview.ts';
import { HOUR } from '../model/time.ts';
import { readText, writeWhole } from '../system/files.ts';
import { homePath } from '../system/home.ts';
import type { Workspace } from './workspace.ts';

const ABSENCE = 4 * HOUR;

const lookPath = ({ key }: Workspace): string => homePath('state', key, 'last-look.json');

/** Null before a first visit. */
export function lastLook(workspace: Workspace): Look | null {
  try {
    const look: Look = JSON.parse(readText(lookPath(workspace)) ?? '');
    return Number.isFinite(look.at) ? look : null;
  } catch {
    return null;
  }
}

export function isBackAfterAbsence(workspace: Workspace): boolean {
  const look = lastLook(workspace);
  return look !== null && Date.now() - look.at >= ABSENCE;
}

/** Losing this costs one morning review, so a failure to write it is no error. */
export function noteLook(workspace: Workspace, { git }: Overview, breaks?: string[]): void {
  const head = git.state === 'read' ? git.head : undefined;
  const look: Look = { at: Date.now(), head, breaks };
  try {
    writeWhole(lookPath(workspace), JSON.stringify(look), { fsync: false });
  } catch {}
}
