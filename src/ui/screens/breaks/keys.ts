import type { Key } from '../../keymap.ts';

export const REVIEW_KEYS = {
  dismiss: { names: ['x'], label: 'dismiss', help: 'dismiss a break with a reason, until its evidence changes' },
  recheck: { names: ['c'], label: 'recheck', help: 'record that you have checked a document, and that it is true' },
  supersede: { names: ['s'], label: 'supersede', help: 'move a document to history, naming its successor' },
  draftJournal: { names: ['J'], label: 'journal', help: "add a draft of the day's JOURNAL entry, and edit it" },
} satisfies Record<string, Key>;
