import type { Screens } from '../registry.ts';

export const REVIEW_SCREENS: Screens = {
  morning: {
    load: () => import('../morning/morning.tsx'),
    key: { names: ['w'], label: "what's new", help: 'what happened since you last looked' },
  },
  breaks: {
    load: () => import('../breaks/breaks.tsx'),
    key: { names: ['b'], label: 'breaks', help: 'the breaks in the record, each with its fix' },
  },
  memory: {
    load: () => import('../memory/memory.tsx'),
    key: { names: ['m'], help: 'every document as stale, current, history or disposable' },
  },
  story: {
    load: () => import('../story/story.tsx'),
    key: { names: ['d'], help: 'decisions, dead ends, hypotheses and the journal' },
  },
};
