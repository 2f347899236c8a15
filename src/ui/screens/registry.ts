// Nothing here may import Ink: the command line reads this file to learn the gates.
import type { ComponentType } from 'react';
import type { Reason } from '../../model/inbox.ts';
import { type Binding, KEYS, type Key } from '../keymap.ts';

export interface ScreenProps {
  /** The full id of a task or thread. It may vanish from the project while the screen is open. */
  id?: string;
  /** Why it is in the inbox, when it was opened from there. */
  reason?: Reason;
  /** For the file viewer. */
  file?: string;
  line?: number;
  /** For the task screen. */
  tab?: string;
  /** For the help. */
  keys?: Binding[];
}

export interface Screen {
  load(): Promise<{ default: ComponentType<ScreenProps> }>;
  /** Opens it from anywhere. */
  key?: Key;
  /** Makes it a gate on the command line too. `takes` says what its argument may name. */
  command?: { summary: string; takes?: 'task' | 'task or thread' | 'task, thread or hypothesis' };
}

export const SCREENS: Record<string, Screen> = {
  board: { load: () => import('./board/board.tsx') },
  thread: { load: () => import('./task/thread.tsx') },
  task: { load: () => import('./task/task.tsx') },
  file: { load: () => import('./task/file.tsx') },
  help: { load: () => import('./help.tsx') },
  summary: { load: () => import('./summary.tsx') },
  search: { load: () => import('./search.tsx'), key: KEYS.search },
  approve: {
    load: () => import('./gates/approve.tsx'),
    command: { summary: "Approve a task's contract and commands", takes: 'task' },
  },
  accept: {
    load: () => import('./accept/accept.tsx'),
    command: { summary: "Rerun a result's checks and decide on it", takes: 'task' },
  },
  revert: {
    load: () => import('./accept/revert.tsx'),
    command: { summary: 'Withdraw an acceptance, and revert its merge', takes: 'task' },
  },
  reject: {
    load: () => import('./gates/reject.tsx'),
    command: { summary: 'Send a draft or a result back, with a reason', takes: 'task' },
  },
  decide: {
    load: () => import('./decide/decide.tsx'),
    command: { summary: 'Answer an escalation, raise a cap, or settle a late run', takes: 'task or thread' },
  },
  pause: {
    load: () => import('./pause/pause.tsx'),
    command: {
      summary: 'Pause or resume a task or thread, with a note that its agent sees first',
      takes: 'task or thread',
    },
  },
  kill: {
    load: () => import('./gates/kill.tsx'),
    command: { summary: 'End a task, thread or hypothesis, with a reason', takes: 'task, thread or hypothesis' },
  },
  adopt: {
    load: () => import('./gates/adopt.tsx'),
    command: { summary: 'Sign the charter, caps, commands and past acceptances of a project under way' },
  },
  trust: { load: () => import('./gates/trust.tsx'), command: { summary: 'Give a key a role, or take it away' } },
  charter: { load: () => import('./gates/charter.tsx') },
  conflict: { load: () => import('./gates/conflict.tsx') },
  morning: { load: () => import('./morning/morning.tsx'), key: KEYS.morning },
  breaks: { load: () => import('./breaks/breaks.tsx'), key: KEYS.breaks },
  story: { load: () => import('./story/story.tsx'), key: KEYS.story },
  memory: { load: () => import('./memory/memory.tsx'), key: KEYS.memory },
  graph: { load: () => import('./graph/graph.tsx'), key: KEYS.graph },
};
