import type { Stage } from './stage.ts';

/** In the order in which work passes through them. */
export const STAGE_MEANINGS: [Stage, string][] = [
  ['draft', 'not approved, or edited since'],
  ['approved', 'its contract is signed, and a worker may claim it'],
  ['running', 'a worker holds a live claim'],
  ['launched', 'a run was handed off and has not ended'],
  ['delivered', 'it has a result that has not passed a rerun'],
  ['verified', 'every check passed when oversee reran it'],
  ['failed', 'its result failed a rerun, or was sent back'],
  ['blocked', 'paused, escalated, or unfinished with its budget spent'],
  ['accepted', "the overseer's signature covers its contract and result"],
  ['killed', 'the overseer ended it'],
];
