// What a project's files say. None of it is believed yet: `overview.ts` weighs it against the evidence.
import type { Amounts } from './amounts.ts';
import type { Signed } from './decisions.ts';
import type { Declared, DeclaredThread } from './declared.ts';
import type { AgentEvent } from './events.ts';
import type { Terms } from './terms.ts';
import type { Stamp } from './time.ts';

/** Paths are relative to the project's root, and lines count from 1. */
export interface Place {
  file: string;
  line: number;
}

export interface Problem extends Place {
  message: string;
}

export interface Hypothesis {
  id: string;
  text: string;
  kill: string | null;
  line: number;
}

export interface Charter {
  file: string;
  /** The whole file. */
  text: string;
  title: string;
  goal: string;
  hypotheses: Hypothesis[];
  nonGoals: string[];
  constraints: string[];
  budget: Amounts;
  /** Terms that every task inherits. */
  defaults: Terms;
}

/** A launch, as its entry describes it. */
export interface Handoff {
  marker: string | null;
  outputs: string[];
  check: string | null;
  due: Stamp | null;
}

/** One entry of a LOG, DECISIONS.md or JOURNAL.md. */
export interface Entry extends Place {
  endLine: number;
  at: Stamp | null;
  /** Markdown, without the leading date and the machine part. */
  text: string;
  /** The task or thread that a format's own note is about. */
  about?: string;
  event?: AgentEvent;
  /** Present only when the signature fits the key that it names. Whether that key is trusted is a later question. */
  signed?: Signed & Place;
  /** What its prose states, where no machine part does. */
  states?: { total?: Amounts; spent?: Amounts; handoff?: Handoff; escalates?: true };
}

export interface Log {
  file: string;
  snapshot: string;
  /** Oldest first, whatever the file's order. */
  entries: Entry[];
  newestFirst: boolean;
  /** By key: the fingerprint of its latest signed entry here. */
  latestSigned?: Record<string, string>;
}

/** What a RESULT says of one criterion. */
export interface Claim {
  text: string;
  command: string | null;
  observed: string;
  ticked: boolean | null;
  evidence: string[];
  line: number;
}

export interface Result {
  file: string;
  /** Of its wording. */
  digest: string;
  status: 'done' | 'partial' | 'blocked' | 'escalated' | 'unknown';
  reached: string;
  notReached: string;
  claims: Claim[];
  filesTouched: string[];
  outputs: string[];
  branch: string | null;
  escalation: { text: string; line: number } | null;
  suggestion: string;
}

export interface Task {
  id: string;
  threadId: string;
  title: string;
  file: string;
  terms: Terms;
  /** The digest of `terms`, where a format has it ready. */
  termsDigest?: string;
  /** The line of each criterion. */
  criterionLines: number[];
  /** Set when part of the contract could not be read; such a task can be neither approved nor verified. */
  unreadable: Problem | null;
  owner: string | null;
  /** 0 is the most urgent. */
  priority: number | null;
  branch: string | null;
  references: string[];
  result: Result | null;
  /** Where somebody wrote that it is accepted. `minuted` means in DECISIONS.md. */
  saysAccepted: (Place & { minuted: boolean }) | null;
  /** Present in formats that keep their own status. */
  declared?: Declared;
}

/** A thread's row in STATE.md. */
export interface StateRow extends Place {
  stageText: string;
  /** The strongest thing that the stage cell asserts. */
  says: 'accepted' | 'verified' | null;
  evidence: string;
  next: string;
  blocked: string;
  used: Amounts;
  cap: Amounts;
}

export interface WrittenCap extends Place {
  caps: Amounts;
}

export interface Thread {
  id: string;
  name: string;
  /** Empty in a solo project. */
  dir: string;
  specFile: string | null;
  goal: string;
  stop: string[];
  /** Every place that states its cap, the most authoritative first. */
  writtenCaps: WrittenCap[];
  row: StateRow | null;
  log: Log;
  tasks: Task[];
  /** Present in formats that keep their own status. */
  declared?: DeclaredThread;
}

export interface Project {
  format: 'swarm' | 'hive';
  charter: Charter;
  criticalPath: { threadId: string | null; text: string } | null;
  threads: Thread[];
  /** Some threads were left unread. */
  isPartial?: boolean;
  decisions: Log;
  journal: Log;
  problems: Problem[];
}
