/** A task's status in a format that keeps its own, such as Hive. It is a claim, like any other text. */
export interface Declared {
  status: string;
  /** Unblocks dependent work, without being verified or accepted. */
  done: boolean;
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
  checklist: { text: string; ticked: boolean; line: number }[];
  /** Label and value of each thing worth showing, for a view that knows nothing of the format. */
  rows: [label: string, value: string][];
}
