import { writeMachinePart } from '../formats/log/machine-part.ts';
import { PROJECT, type Signed, type SignedDraft } from '../model/decisions.ts';
import { describeSigned, tellSigned } from '../model/describe-signed.ts';
import { ENTRY_VERSION } from '../model/events.ts';
import { type Overview, threadView } from '../model/overview.ts';
import { signText } from '../model/signature.ts';
import { headsOf, signedOn } from '../model/signed-record.ts';
import type { SigningKey } from '../system/keys.ts';
import type { Workspace } from './workspace.ts';
import { addEntry, addThreadEntry, newId } from './write.ts';

export interface Signer {
  name: string;
  key: SigningKey;
}

export const DECISIONS_HEADING = '# DECISIONS\n';

/** Signs each draft onto the end of its subject's chain and adds it to the right log. The caller holds the lock. */
export function addSigned(
  workspace: Workspace,
  overview: Overview,
  { name, key }: Signer,
  drafts: SignedDraft[],
): { entries: Signed[]; files: string[] } {
  const { record, project } = overview;
  const projectId = record.projectId ?? newId() + newId();
  const entries: Signed[] = [];
  const files = new Set<string>();
  const newHeads = new Map<string, string>();
  let lastTime = 0;
  for (const draft of drafts) {
    const earlier = signedOn(record, draft.task);
    const newHead = newHeads.get(draft.task);
    // Entries are ordered by these times, so each must be later than the last even if this clock is behind.
    lastTime = Math.max(Date.now(), lastTime + 1, Date.parse(earlier.at(-1)?.at ?? '0') + 1);
    const entry: Signed = {
      v: ENTRY_VERSION,
      id: newId(),
      key: key.publicKey,
      at: new Date(lastTime).toISOString(),
      by: name,
      project: projectId,
      prev: newHead ? [newHead] : headsOf(earlier).map((head) => head.id),
      ...draft,
    };
    if (entry.kind !== 'verify') newHeads.set(draft.task, entry.id);
    const machinePart = writeMachinePart(entry, (json) => signText(json, key.privateKey));
    const thread = draft.task === PROJECT ? undefined : threadView(overview, draft.task)?.thread;
    if (thread) addThreadEntry(workspace, thread, { at: entry.at, text: tellSigned(entry), machinePart });
    else {
      const section = { at: entry.at, heading: `${name} ${describeSigned(entry)}`, text: entry.why, machinePart };
      addEntry(workspace, project.decisions, section, DECISIONS_HEADING);
    }
    files.add((thread?.log ?? project.decisions).file);
    entries.push(entry);
  }
  return { entries, files: [...files] };
}
