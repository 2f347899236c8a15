import type { Commands } from '../command.ts';

export const REVIEW_COMMANDS: Commands = {
  digest: () => import('./digest.ts'),
  doctor: () => import('./doctor.ts'),
  search: () => import('./search.ts'),
  memory: () => import('./memory.ts'),
  sync: () => import('./sync.ts'),
  recheck: () => import('./recheck.ts'),
  supersede: () => import('./supersede.ts'),
  restore: () => import('./restore.ts'),
};
