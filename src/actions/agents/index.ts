import type { Commands } from '../command.ts';

export const AGENT_COMMANDS: Commands = {
  init: () => import('./setup/init.ts'),
  'new thread': () => import('./planner/new-thread.ts'),
  'new task': () => import('./planner/new-task.ts'),
  round: () => import('./round/round.ts'),
  brief: () => import('./brief/brief.ts'),
  claim: () => import('./worker/claim.ts'),
  release: () => import('./worker/release.ts'),
  log: () => import('./worker/log.ts'),
  spend: () => import('./worker/spend.ts'),
  may: () => import('./worker/may.ts'),
  checkpoint: () => import('./worker/checkpoint.ts'),
  launch: () => import('./worker/launch.ts'),
  escalate: () => import('./worker/escalate.ts'),
  arbitrate: () => import('./worker/arbitrate.ts'),
  deliver: () => import('./worker/deliver.ts'),
};
