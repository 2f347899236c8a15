import { AGENT_COMMANDS } from './agents/index.ts';
import type { Commands } from './command.ts';
import { REVIEW_COMMANDS } from './review/index.ts';

export const COMMANDS: Commands = {
  status: () => import('./looking/status.ts'),
  show: () => import('./looking/show.ts'),
  ...REVIEW_COMMANDS,
  ...AGENT_COMMANDS,
};
