// One record for each key. The footer, the help screen and the manual are all made from these.

export interface Key {
  /** As `keyNames` spells them. */
  names: string[];
  /** How it is written on screen, where that is not its first name. */
  shown?: string;
  /** A word or two for the footer. Without one, the key is listed only in the help. */
  label?: string;
  help: string;
  /** It decides something, so type-ahead, a paste or a held key must not reach it. */
  guarded?: true;
}

export const KEYS = {
  down: { names: ['down', 'j'], shown: '↑↓', label: 'move', help: 'move; so do j and k' },
  up: { names: ['up', 'k'], help: '' },
  last: { names: ['G', 'end'], shown: 'g G', help: 'go to the top, or the end' },
  first: { names: ['g', 'home'], help: '' },
  pageDown: { names: ['pageDown', 'ctrl-d'], shown: 'PgUp PgDn', help: 'move by a page' },
  pageUp: { names: ['pageUp', 'ctrl-u'], help: '' },
  open: { names: ['enter'], label: 'open', help: 'go in: thread, task, then its evidence' },
  back: { names: ['esc'], label: 'back', help: 'go back' },
  nextTab: { names: ['tab', 'right', 'l'], help: 'next pane or tab; so does →, and ← goes back' },
  previousTab: { names: ['shift-tab', 'left', 'h'], help: '' },
  act: { names: ['a'], label: 'act', help: 'open the decision that the selected row waits for' },
  next: { names: ['n'], label: 'next', help: 'open the next thing that needs you' },
  confirm: {
    names: ['y'],
    label: 'confirm',
    help: 'confirm, once the verdict is on screen and input has been quiet',
    guarded: true,
  },
  override: { names: ['!'], label: 'accept anyway', help: 'accept against objections, with a reason', guarded: true },
  sendBack: { names: ['r'], label: 'send back', help: 'send back, with a reason' },
  tick: { names: [' '], shown: 'space', label: 'tick', help: 'tick a line, or judge a criterion that has no command' },
  tickAll: { names: ['A'], label: 'tick all', help: 'tick every line of a group, or none' },
  pause: { names: ['p'], help: 'pause or resume a task, with a note for its agent' },
  kill: { names: ['K'], help: 'kill a task or thread, with a reason' },
  revert: { names: ['U'], help: 'withdraw an acceptance' },
  verifyAll: { names: ['v'], help: 'rerun the checks of everything delivered and approved' },
  edit: { names: ['e'], label: 'edit', help: 'open the file in $EDITOR' },
  search: { names: ['/'], label: 'search', help: 'search the project' },
  suspend: { names: ['ctrl-z'], help: 'suspend; fg comes back' },
  help: { names: ['?'], label: 'help', help: 'list the keys that work here' },
  quit: { names: ['q', 'ctrl-c'], label: 'quit', help: 'quit' },
} satisfies Record<string, Key>;

export interface Binding extends Key {
  run(): unknown;
  /** Why it does nothing now. The footer leaves it out, and pressing it says this. */
  disabled?: string;
  /** For a guarded key: what it would decide on. When this changes, the wait starts again. */
  subject?: unknown;
}

export function bind(key: Key, run: () => unknown, options: Partial<Binding> = {}): Binding {
  return { ...key, run, ...options };
}

export const shownAs = (key: Key): string => key.shown ?? key.names[0] ?? '';
