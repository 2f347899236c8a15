import type { Commands } from '../command.ts';

export const PLANNING_COMMANDS: Commands = {
  ready: () => import('./ready.ts'),
  graph: () => import('./graph.ts'),
  mark: () => import('./mark.ts'),
  block: () => import('./block.ts'),
  unblock: () => import('./unblock.ts'),
};
