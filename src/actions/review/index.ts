import type { Commands } from '../command.ts';

export const REVIEW_COMMANDS: Commands = {
  sync: () => import('./sync.ts'),
};
