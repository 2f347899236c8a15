import { statSync } from 'node:fs';
import type { Finding } from '../model/findings/finding.ts';
import { type News, newsOf } from '../model/news/news.ts';
import type { Look } from '../model/news/window.ts';
import type { Overview } from '../model/overview.ts';
import { pathInside } from '../system/files.ts';
import type { Workspace } from './workspace.ts';

export function newsSince({ root }: Workspace, overview: Overview, findings: Finding[], look: Look): News {
  const modifiedAt = (path: string): number => {
    const real = pathInside(root, path);
    return (real && statSync(real, { throwIfNoEntry: false })?.mtimeMs) || 0;
  };
  return newsOf(overview, findings, look, modifiedAt);
}
