import type { Screens } from '../registry.ts';

export const AGENTS_SCREENS: Screens = {
  decide: {
    load: () => import('../decide/decide.tsx'),
    command: { summary: 'Answer an escalation, raise a cap, or settle a late run', takes: 'task or thread' },
  },
  pause: {
    load: () => import('../pause/pause.tsx'),
    command: {
      summary: 'Pause or resume a task or thread, with a note that its agent sees first',
      takes: 'task or thread',
    },
  },
};
