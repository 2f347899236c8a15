/** Label and value of something worth showing, for a view that knows nothing of the format. */
export type DeclaredRow = [label: string, value: string];

export interface ChecklistItem {
  text: string;
  ticked: boolean;
  line: number;
}

/** A dependency as one side wrote it, which the graph alone cannot show to be wrong. */
export interface LooseLink {
  /** `missing`: the other id names nothing. `one-sided`: the other does not say that it waits for this one. */
  fault: 'missing' | 'one-sided';
  other: string;
  /** The key that names the other. */
  key: string;
  line: number;
}

/** A thread's status in a format that keeps its own, such as Hive. It is a claim, like any other text. */
export interface DeclaredThread {
  status: string;
  /** Unblocks dependent work, without being verified or accepted. */
  done: boolean;
  /** Other threads. These show in the graph and hold up no task. */
  dependsOn: string[];
  looseLinks: LooseLink[];
  rows: DeclaredRow[];
}

/** The same for a task. */
export interface Declared extends Omit<DeclaredThread, 'dependsOn'> {
  /** Set aside without a result. */
  dropped: boolean;
  blockedReason: string | null;
  /** `until` is null for a claim that never expires. */
  claim: { owner: string; until: number | null } | null;
  /** The format lists it as ready whoever holds it. The claim still cannot be taken. */
  listedWhileClaimed: boolean;
  /** The format's own reasons why nobody may start it; they stand in for an approval. */
  notReady: string[];
  /** Higher goes first among ready work. */
  rank: number;
  tags: string[];
  checklist: ChecklistItem[];
  /** The time of the latest sign of work. */
  activeAt: number | null;
}
