import { posix } from 'node:path';
import { targetId } from '../../model/ids.ts';
import type { Format } from '../format.ts';
import { briefSections } from './brief.ts';
import { statusEdits } from './changes.ts';
import { isRecord, isWorkspace, resultName } from './layout.ts';
import { readWorkspace } from './read-workspace.ts';
import { restate } from './restate.ts';

export const hive: Format = {
  name: 'hive',
  detect: isWorkspace,
  read: readWorkspace,
  isRecord,
  restate,
  ownStatus: {
    edits: statusEdits,
    resultFile: (target) => posix.join(target.thread.dir, resultName(targetId(target))),
    brief: briefSections,
  },
};
