import type { Screens } from '../registry.ts';

export const GATE_SCREENS: Screens = {
  accept: {
    load: () => import('../accept/accept.tsx'),
    command: { summary: "Rerun a result's checks and decide on it", takes: 'task' },
  },
  revert: {
    load: () => import('../accept/revert.tsx'),
    command: { summary: 'Withdraw an acceptance, and revert its merge', takes: 'task' },
  },
};
