import type { Key } from '../../keymap.ts';

export const ACCEPT_KEYS = {
  cancel: { names: ['c'], label: 'stop', help: 'stop the checks and stay here' },
  rerun: { names: ['R'], help: 'run the checks again' },
  earlier: {
    names: ['u'],
    label: 'use earlier run',
    help: 'go by a trusted earlier run of the same contract and result',
  },
  lend: { names: ['L'], label: 'lend', help: 'lend the ignored path that a check needs, and run again', guarded: true },
  diff: { names: ['d'], label: 'diff', help: "open the task's diff, beside its result and LOG" },
} satisfies Record<string, Key>;
