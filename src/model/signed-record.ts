import { addTo, unique } from './collections.ts';
import { identityOf, PROJECT, type Signed, type SignedOf } from './decisions.ts';
import type { Evidence } from './evidence.ts';
import type { Entry, Place, Project } from './project.ts';

/** A signed entry and where it stands. `erased` means that only git history still has it. */
export type Placed<Kind extends Signed['kind'] = Signed['kind']> = SignedOf<Kind> & Place & { erased: boolean };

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

export function readSignedRecord(project: Project, evidence: Evidence): SignedRecord {
  const byId = new Map<string, Placed>();
  const collect = (entries: Entry[], erased: boolean): void => {
    for (const { signed, file, line } of entries) {
      const identity = signed ? identityOf(signed) : '';
      if (signed && !byId.has(identity)) byId.set(identity, { ...signed, file, line, erased });
    }
  };
  collect(project.decisions.entries, false);
  for (const thread of project.threads) collect(thread.log.entries, false);
  if (evidence.git.state === 'read') collect(evidence.git.erased, true);

  const counts = ({ key, kind }: Signed): boolean => {
    const role = evidence.roleOf(key);
    return role === 'overseer' || (role === 'verifier' && kind === 'verify');
  };
  // The file's order is anybody's to change; the signed times are not.
  const entries = [...byId.values()].sort((a, b) => (a.at + a.id < b.at + b.id ? -1 : 1));
  const openings = ownOpenings(allOf(entries, 'open'), project, evidence);
  const projectIds = new Set(openings.map((entry) => entry.project));
  const projectId = (openings.find(counts) ?? openings[0])?.project ?? null;
  const record: SignedRecord = { projectId, trusted: new Map(), untrusted: new Map() };
  for (const entry of entries) {
    if (projectIds.has(entry.project)) addTo(counts(entry) ? record.trusted : record.untrusted, entry.task, entry);
  }
  return record;
}

export function signedOn(record: SignedRecord, subject: string = PROJECT): Placed[] {
  return record.trusted.get(subject) ?? [];
}

export function allOf<Kind extends Signed['kind']>(entries: Placed[], ...kinds: Kind[]): Placed<Kind>[] {
  return entries.filter((entry) => (kinds as string[]).includes(entry.kind)) as Placed<Kind>[];
}

export function latestOf<Kind extends Signed['kind']>(entries: Placed[], ...kinds: Kind[]): Placed<Kind> | null {
  return allOf(entries, ...kinds).at(-1) ?? null;
}

/** The decisions that no later one follows. There are several once two clones have decided apart. */
export function headsOf(entries: Placed[]): Placed[] {
  const decisions = entries.filter((entry) => entry.kind !== 'verify');
  const followed = new Set(decisions.flatMap((entry) => entry.prev));
  return decisions.filter((entry) => !followed.has(entry.id));
}

const VERDICT_KINDS = ['approve', 'accept', 'reject', 'revert', 'kill', 'pause', 'resume'] as const;
const GO_AHEAD: string[] = ['approve', 'accept', 'resume'];

/** Decisions made without knowledge of each other that pull opposite ways. */
export function conflictIn(entries: Placed[]): Placed[] {
  if (entries.length < 2) return [];
  const heads = headsOf(entries);
  const verdicts = allOf(heads, ...VERDICT_KINDS);
  if (unique(verdicts.map((entry) => GO_AHEAD.includes(entry.kind))).length > 1) return verdicts;
  const caps = allOf(heads, 'cap');
  return unique(caps.map((entry) => entry.hash)).length > 1 ? caps : [];
}
