import type { Change } from './change.ts';
import { rerunTally } from './describe-signed.ts';
import type { GitState } from './evidence.ts';
import type { Place, Task } from './project.ts';
import type { Run } from './runs.ts';
import type { Standing } from './standing.ts';
import { minuteStamp } from './time.ts';
import { oneLine, plural, shortSha } from './words.ts';

export const FACT_NAMES = ['edited', 'committed', 'launched', 'ran_ok', 'verified', 'accepted'] as const;
export type FactName = (typeof FACT_NAMES)[number];

export interface Fact {
  value: 'yes' | 'no' | 'unknown';
  because: string;
  /** Where to see it; absent for what git shows, which is the diff. */
  place?: Place;
}

const fact = (value: Fact['value'], because: string, place?: Place): Fact =>
  place ? { value, because, place: { file: place.file, line: place.line } } : { value, because };

function gitFacts(change: Change | null, git: GitState): [edited: Fact, committed: Fact] {
  if (!change || git.state !== 'read') {
    const unknown = fact('unknown', git.state === 'unavailable' ? git.reason : 'reading git history');
    return [unknown, unknown];
  }
  const { files, commits, uncommitted, doubtful } = change;
  const shas = commits.map((commit) => shortSha(commit.sha)).join(', ');
  if (uncommitted.length > 0) {
    const touched = new Set([...files.map((file) => file.path), ...uncommitted]);
    return [
      fact('yes', `${plural(touched.size, 'file')} changed`),
      fact('no', `not committed: ${uncommitted.join(', ')}`),
    ];
  }
  if (files.length > 0) return [fact('yes', `${plural(files.length, 'file')} changed`), fact('yes', `in ${shas}`)];
  const nothing = fact('unknown', 'no change to commit');
  if (git.shallow) return [fact('unknown', 'this clone is shallow'), nothing];
  if (doubtful.length > 0) return [fact('unknown', `${plural(doubtful.length, 'commit')} may be its work`), nothing];
  return [fact('no', 'git shows no change for it'), nothing];
}

function ranOk(run: Run | null): Fact {
  if (!run?.marker) return fact('unknown', 'no completion marker is named');
  if (run.state !== 'ended') return fact('unknown', `${run.marker} is not there`, run.entry);
  const place = { file: run.marker, line: 1 };
  if (run.exit === null) return fact('unknown', `${run.marker} shows that it ended, but no exit code`, place);
  return fact(run.exit === 0 ? 'yes' : 'no', `${run.marker} records exit ${run.exit}`, place);
}

function verified({ rerun }: Standing): Fact {
  if (!rerun) return fact('unknown', 'no rerun of the present contract and result');
  const summary = `${rerun.objections[0]?.detail ?? `${rerunTally(rerun)}.`} Rerun at ${shortSha(rerun.commit)}, ${minuteStamp(rerun.at)}`;
  return fact(({ pass: 'yes', fail: 'no', unknown: 'unknown' } as const)[rerun.outcome], summary, rerun);
}

function accepted(task: Task, { accepted, sentBack, lapsed, conflict }: Standing, strangerSigned: Place | null): Fact {
  if (accepted) return fact('yes', `signed by ${accepted.by}, ${minuteStamp(accepted.at)}`, accepted);
  if (conflict[0]) return fact('unknown', 'two decisions conflict', conflict[0]);
  if (sentBack)
    return fact('no', `${sentBack.kind === 'revert' ? 'reverted' : 'sent back'}: ${oneLine(sentBack.why)}`, sentBack);
  if (lapsed) return fact('unknown', `its ${lapsed.changed} changed after it was accepted`, lapsed.decision);
  if (strangerSigned) return fact('unknown', 'signed by a key that is not trusted here', strangerSigned);
  if (task.saysAccepted) return fact('unknown', `${task.saysAccepted.file} says so, unsigned`, task.saysAccepted);
  return fact('no', 'nothing says that it is accepted');
}

export interface FactSources {
  task: Task;
  standing: Standing;
  change: Change | null;
  run: Run | null;
  /** An acceptance by an untrusted key. */
  strangerSigned: Place | null;
}

export function factsOf(
  { task, standing, change, run, strangerSigned }: FactSources,
  git: GitState,
): Record<FactName, Fact> {
  const [edited, committed] = gitFacts(change, git);
  return {
    edited,
    committed,
    launched: run ? fact('yes', oneLine(run.entry.text), run.entry) : fact('unknown', 'no launch is on record'),
    ran_ok: ranOk(run),
    verified: verified(standing),
    accepted: accepted(task, standing, strangerSigned),
  };
}
