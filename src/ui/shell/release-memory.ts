import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

/** A pane may stay open for days, and V8 would hold the garbage of reading history for as long. This gives it back. */
export function releaseMemory(): void {
  setFlagsFromString('--optimize-for-size');
  setFlagsFromString('--expose-gc');
  runInNewContext('gc')();
  // Left on, it would slow every key.
  setFlagsFromString('--no-optimize-for-size');
}
