import { AGENT_COMMANDS } from './agents/index.ts';
import { CHECK_COMMANDS } from './checks/index.ts';
import type { Commands } from './command.ts';
import { PLANNING_COMMANDS } from './planning/index.ts';
import { REVIEW_COMMANDS } from './review/index.ts';

export const COMMANDS: Commands = {
  status: () => import('./looking/status.ts'),
  show: () => import('./looking/show.ts'),
  ...REVIEW_COMMANDS,
  ...CHECK_COMMANDS,
  ...PLANNING_COMMANDS,
  ...AGENT_COMMANDS,
};
