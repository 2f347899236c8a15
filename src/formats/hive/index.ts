import type { Format } from '../format.ts';
import { isRecord, isWorkspace } from './layout.ts';
import { readWorkspace } from './read-workspace.ts';

export const hive: Format = {
  name: 'hive',
  detect: isWorkspace,
  read: readWorkspace,
  isRecord,
};
