import { addTo, unique } from './collections.ts';
import { identityOf, PROJECT, type Signed, type SignedOf } from './decisions.ts';
import type { Evidence } from './evidence.ts';
import { excerptOf, signedIn } from './excerpt.ts';
import type { Place, Project } from './project.ts';

/** A signed entry and where it stands, or once stood. */
export type Placed<Kind extends Signed['kind'] = Signed['kind']> = SignedOf<Kind> & Place;

/** The signed entries that count, and those that would if their key were trusted. Both are oldest first, by subject. */
export interface SignedRecord {
  /** Null until the first decision. */
  projectId: string | null;
  trusted: Map<string, Placed[]>;
  untrusted: Map<string, Placed[]>;
}

/**
 * Two clones may each have opened the record, and an opening may have been copied in from another project. Ours name a
 * first commit that we have or, once history was rewritten from its root, at least our title.
 */
function ownOpenings(openings: Placed<'open'>[], { charter }: Project, { git }: Evidence): Placed<'open'>[] {
  if (git.state !== 'read' || git.shallow) return openings;
  const roots = new Set(git.commits.filter((commit) => commit.parents.length === 0).map((commit) => commit.sha));
  const rooted = openings.filter(({ hash }) => hash === '' || roots.has(hash));
  return rooted.length > 0 ? rooted : openings.filter(({ title }) => title === charter.title);
}

/** The file's order is anybody's to change; the signed times are not. A repeated entry counts once. */
function inOrder(entries: Placed[]): Placed[] {
  const isOrdered = entries.every((entry, index) => index === 0 || (entries[index - 1] as Placed).at < entry.at);
  if (isOrdered) return entries;
  const distinct = new Map(entries.toReversed().map((entry) => [identityOf(entry), entry]));
  return [...distinct.values()].sort((a, b) => (a.at + a.id < b.at + b.id ? -1 : 1));
}

export function readSignedRecord(project: Project, evidence: Evidence): SignedRecord {
  const erased = evidence.git.state === 'read' ? evidence.git.erased : [];
  const logs = [project.decisions, ...project.threads.map((thread) => thread.log)].map((log) => excerptOf(log).signed);
  logs.push(signedIn(erased));
  const counts = ({ key, kind }: Signed): boolean => {
    const role = evidence.roleOf(key);
    return role === 'overseer' || (role === 'verifier' && kind === 'verify');
  };
  const openings = ownOpenings(allOf(inOrder(logs.flatMap((log) => allOf(log, 'open'))), 'open'), project, evidence);
  const projectIds = new Set(openings.map((entry) => entry.project));
  const projectId = (openings.find(counts) ?? openings[0])?.project ?? null;
  const record: SignedRecord = { projectId, trusted: new Map(), untrusted: new Map() };
  for (const log of logs) {
    for (const entry of log) {
      if (projectIds.has(entry.project)) addTo(counts(entry) ? record.trusted : record.untrusted, entry.task, entry);
    }
  }
  for (const bySubject of [record.trusted, record.untrusted]) {
    for (const [subject, entries] of bySubject) if (entries.length > 1) bySubject.set(subject, inOrder(entries));
  }
  return record;
}

export function signedOn(record: SignedRecord, subject: string = PROJECT): Placed[] {
  return record.trusted.get(subject) ?? [];
}

export function allOf<Kind extends Signed['kind']>(entries: Placed[], ...kinds: Kind[]): Placed<Kind>[] {
  const found: Placed<Kind>[] = [];
  for (const entry of entries) if ((kinds as string[]).includes(entry.kind)) found.push(entry as Placed<Kind>);
  return found;
}

export function latestOf<Kind extends Signed['kind']>(entries: Placed[], ...kinds: Kind[]): Placed<Kind> | null {
  for (let index = entries.length - 1; index >= 0; index--) {
    if ((kinds as string[]).includes((entries[index] as Placed).kind)) return entries[index] as Placed<Kind>;
  }
  return null;
}

/** The decisions that no later one follows. There are several once two clones have decided apart. */
export function headsOf(entries: Placed[]): Placed[] {
  return entries.filter(({ kind, id }, index) => kind !== 'verify' && !isFollowed(entries, id, index));
}

/** A decision is signed later than those that it follows, so its follower is nearly always the very next entry. */
function isFollowed(entries: Placed[], id: string, index: number): boolean {
  for (let later = index + 1; later < entries.length; later++) {
    const { kind, prev } = entries[later] as Placed;
    if (kind !== 'verify' && prev.includes(id)) return true;
  }
  return false;
}

const VERDICT_KINDS = ['approve', 'accept', 'reject', 'revert', 'kill', 'pause', 'resume'] as const;
const GO_AHEAD: string[] = ['approve', 'accept', 'resume'];

/** Decisions made without knowledge of each other that pull opposite ways. */
export function conflictIn(entries: Placed[]): Placed[] {
  const heads = entries.length < 2 ? entries : headsOf(entries);
  if (heads.length < 2) return [];
  const verdicts = allOf(heads, ...VERDICT_KINDS);
  if (unique(verdicts.map((entry) => GO_AHEAD.includes(entry.kind))).length > 1) return verdicts;
  const caps = allOf(heads, 'cap');
  return unique(caps.map((entry) => entry.hash)).length > 1 ? caps : [];
}
