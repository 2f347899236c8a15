import type { Commands } from '../command.ts';

export const PLANNING_COMMANDS: Commands = {
  ready: () => import('./ready.ts'),
};
