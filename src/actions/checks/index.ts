import type { Commands } from '../command.ts';

export const CHECK_COMMANDS: Commands = {
  verify: () => import('./verify.ts'),
};
