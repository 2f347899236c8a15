import { fingerprintOf } from '../formats/log/authentic.ts';
import { writeMachinePart } from '../formats/log/machine-part.ts';
import { PROJECT, type Signed, type SignedDraft } from '../model/decisions.ts';
import { describeSigned, tellSigned } from '../model/describe-signed.ts';
import { ENTRY_VERSION } from '../model/events.ts';
import { type Overview, threadView } from '../model/overview.ts';
import { signText } from '../model/signature.ts';
import { headsOf, signedOn } from '../model/signed-record.ts';
import type { SigningKey } from '../system/keys.ts';
import { type Addition, addEntries, addition, threadAddition } from './add-entries.ts';
import type { Workspace } from './workspace.ts';
import { newId } from './write.ts';

export interface Signer {
  name: string;
  key: SigningKey;
}

export const DECISIONS_HEADING = '# DECISIONS\n';

/** Signs each draft onto the end of its subject's chain, for the right log. Nothing is written.
 * `overview` must be a fresh one, since these signatures vouch for entries in it. */
export function signDrafts(
  overview: Overview,
  { name, key }: Signer,
  drafts: SignedDraft[],
): { entries: Signed[]; additions: Addition[] } {
  const { record, project } = overview;
  const projectId = record.projectId ?? newId() + newId();
  const entries: Signed[] = [];
  const additions: Addition[] = [];
  const newHeads = new Map<string, string>();
  const newLatest = new Map<string, string>();
  let lastTime = 0;
  for (const draft of drafts) {
    const earlier = signedOn(record, draft.task);
    const newHead = newHeads.get(draft.task);
    // Entries are ordered by these times, so each must be later than the last even if this clock is behind.
    lastTime = Math.max(Date.now(), lastTime + 1, Date.parse(earlier.at(-1)?.at ?? '0') + 1);
    const thread = draft.task === PROJECT ? undefined : threadView(overview, draft.task)?.thread;
    const log = thread?.log ?? project.decisions;
    const entry: Signed = {
      v: ENTRY_VERSION,
      id: newId(),
      key: key.publicKey,
      at: new Date(lastTime).toISOString(),
      by: name,
      project: projectId,
      prev: newHead ? [newHead] : headsOf(earlier).map((head) => head.id),
      after: newLatest.get(log.file) ?? log.latestSigned?.[key.publicKey],
      ...draft,
    };
    if (entry.kind !== 'verify') newHeads.set(draft.task, entry.id);
    const machinePart = writeMachinePart(entry, (json) => {
      newLatest.set(log.file, fingerprintOf(json));
      return signText(json, key.privateKey);
    });
    if (thread) additions.push(threadAddition(thread, { at: entry.at, text: tellSigned(entry), machinePart }));
    else {
      const section = { at: entry.at, heading: `${name} ${describeSigned(entry)}`, text: entry.why, machinePart };
      additions.push(addition(project.decisions, section, DECISIONS_HEADING));
    }
    entries.push(entry);
  }
  return { entries, additions };
}

/** The caller holds the lock. */
export function addSigned(
  workspace: Workspace,
  overview: Overview,
  signer: Signer,
  drafts: SignedDraft[],
): { entries: Signed[] } {
  const { entries, additions } = signDrafts(overview, signer, drafts);
  addEntries(workspace, additions);
  return { entries };
}
