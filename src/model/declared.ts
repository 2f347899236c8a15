/** A task's status in a format that keeps its own, such as Hive. It is a claim, like any other text. */
export interface Declared {
  status: string;
  /** Unblocks dependent work, without being verified or accepted. */
  done: boolean;
  blockedReason: string | null;
  /** `until` is null for a claim that never expires. */
  claim: { owner: string; until: number | null } | null;
  /** The format's own reasons why nobody may start it; they stand in for an approval. */
  notReady: string[];
  /** Higher goes first among ready work. */
  rank: number;
}
