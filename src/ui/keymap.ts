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
  /** The footer can do without it. Where room is short, the highest goes first. */
  spare?: number;
}

type Keys = Record<string, Key>;

// A key with no help is the other half of the one before it.
const MOVING = {
  down: { names: ['down', 'j'], shown: '↑↓', label: 'move', help: 'move; so do j and k', spare: 4 },
  up: { names: ['up', 'k'], help: '' },
  last: { names: ['G', 'end'], shown: 'g G', help: 'go to the top, or the end' },
  first: { names: ['g', 'home'], help: '' },
  pageDown: { names: ['pageDown', 'ctrl-d'], shown: 'PgUp PgDn', help: 'move by a page' },
  pageUp: { names: ['pageUp', 'ctrl-u'], help: '' },
  open: { names: ['enter'], label: 'open', help: 'go in: thread, task, then its evidence' },
  back: { names: ['esc'], label: 'back', help: 'go back' },
  nextTab: { names: ['tab', 'right', 'l'], help: 'next pane or tab; so does →, and ← goes back' },
  previousTab: { names: ['shift-tab', 'left', 'h'], help: '' },
  numberedTab: { names: ['1', '2', '3', '4', '5', '6'], shown: '1-6', help: 'go to a tab' },
} satisfies Keys;

const ANYWHERE = {
  next: { names: ['n'], label: 'next', help: 'open the next thing that needs you' },
  search: { names: ['/'], label: 'search', help: 'search the project' },
  morning: { names: ['w'], label: "what's new", help: 'what happened since you last looked' },
  breaks: { names: ['b'], label: 'breaks', help: 'the breaks in the record, each with its fix' },
  story: { names: ['d'], label: 'decisions', help: 'decisions, dead ends, hypotheses and the journal', spare: 5 },
  memory: { names: ['m'], label: 'memory', help: 'every document as stale, current, history or disposable', spare: 5 },
  graph: { names: ['D'], label: 'graph', help: 'the dependency graph: what blocks what', spare: 5 },
  suspend: { names: ['ctrl-z'], help: 'suspend; fg comes back' },
  help: { names: ['?'], label: 'help', help: 'list the keys that work here' },
  quit: { names: ['q', 'ctrl-c'], label: 'quit', help: 'quit' },
} satisfies Keys;

const ON_WORK = {
  act: { names: ['a'], label: 'act', help: 'open the decision that the selected row waits for' },
  sendBack: { names: ['r'], label: 'send back', help: 'send back, with a reason' },
  pause: { names: ['p'], help: 'pause or resume a task, with a note for its agent', spare: 3 },
  kill: { names: ['K'], help: 'kill a task or thread, with a reason', spare: 1 },
  revert: { names: ['U'], help: 'withdraw an acceptance', spare: 1 },
  edit: { names: ['e'], label: 'edit', help: 'open the file in $EDITOR' },
  verifyAll: { names: ['v'], help: 'rerun the checks of everything delivered and approved' },
  adopt: { names: ['A'], help: 'sign the work that is already under way, in one step' },
} satisfies Keys;

const AT_GATES = {
  confirm: {
    names: ['y'],
    label: 'confirm',
    help: 'confirm, once the verdict is on screen and input has been quiet',
    guarded: true,
  },
  tick: { names: [' '], shown: 'space', label: 'tick', help: 'tick a line, or judge a criterion that has no command' },
  tickAll: { names: ['A'], label: 'tick all', help: 'tick every line of a group, or none' },
  needless: { names: ['x'], label: 'needless', help: 'mark an interruption as one that did not need you' },
  source: { names: ['o'], label: 'source', help: 'open the place that a question comes from' },
} satisfies Keys;

const ACCEPTING = {
  override: { names: ['!'], label: 'accept anyway', help: 'accept against objections, with a reason', guarded: true },
  diff: { names: ['d'], label: 'diff', help: "open the task's diff, beside its result and LOG", spare: 2 },
  stopChecks: { names: ['c'], label: 'stop', help: 'stop the checks and stay here' },
  rerun: { names: ['R'], help: 'run the checks again' },
  earlierRun: {
    names: ['u'],
    label: 'use earlier run',
    help: 'go by a trusted earlier run of the same contract and result',
  },
  lend: { names: ['L'], label: 'lend', help: 'lend the ignored path that a check needs, and run again', guarded: true },
} satisfies Keys;

const REVIEWING = {
  dismiss: { names: ['x'], label: 'dismiss', help: 'dismiss a break with a reason, until its evidence changes' },
  recheck: { names: ['c'], label: 'recheck', help: 'record that you have checked a document, and that it is true' },
  supersede: { names: ['s'], label: 'supersede', help: 'move a document to history, naming its successor' },
  draftJournal: { names: ['J'], label: 'journal', help: "add a draft of the day's JOURNAL entry, and edit it" },
} satisfies Keys;

/** By where they work. */
export const KEY_GROUPS: Record<string, Keys> = {
  'At a gate': AT_GATES,
  Accepting: ACCEPTING,
  Reviewing: REVIEWING,
  'Tasks and threads': ON_WORK,
  Anywhere: ANYWHERE,
  Moving: MOVING,
};

export const KEYS = { ...MOVING, ...ANYWHERE, ...ON_WORK, ...AT_GATES, ...ACCEPTING, ...REVIEWING };

export interface Binding extends Key {
  /** `name` is the one of its names that was pressed. */
  run(name: string): unknown;
  /** Why it does nothing now. The footer leaves it out, and pressing it says this. */
  disabled?: string;
  /** For a guarded key: what it would decide on. When this changes, the wait starts again. */
  subject?: unknown;
}

export function bind(key: Key, run: Binding['run'], options: Partial<Binding> = {}): Binding {
  return { ...key, run, ...options };
}

export const shownAs = (key: Key): string => key.shown ?? key.names[0] ?? '';
