// Each run's output and evidence are kept among the user's own files. The signed entry alone says how it came out.
import { mkdirSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { digest } from '../model/digest.ts';
import type { CheckOutcome, ObjectionKind, Rerun } from '../model/rerun.ts';
import { allOf, type Placed } from '../model/signed-record.ts';
import { minuteStamp } from '../model/time.ts';
import { oneLine } from '../model/words.ts';
import type { Workspace } from '../store/workspace.ts';
import { readText, unlessMissing, writeWhole } from '../system/files.ts';
import { homePath } from '../system/home.ts';
import type { Standing } from './case.ts';
import { withStanding } from './objections/index.ts';
import { claimsOf } from './output/match-claims.ts';

export const runFolder = ({ key }: Workspace, id: string): string =>
  homePath('state', key, 'runs', digest(id).slice(0, 16));

/** How many of a task's runs keep their output. */
const KEPT = 10;

/** A run that no entry records, for want of a result, takes the place of the last such run. */
const folderOf = (workspace: Workspace, { entry, task }: Rerun): string => runFolder(workspace, entry ?? task);

function writeRun(workspace: Workspace, rerun: Rerun): Rerun {
  writeWhole(join(folderOf(workspace, rerun), 'rerun.json'), JSON.stringify(rerun), { fsync: false });
  return rerun;
}

/** Files a run's output under the entry that records it. */
export function saveRun(workspace: Workspace, rerun: Rerun, outputDir: string): Rerun {
  const dir = folderOf(workspace, rerun);
  mkdirSync(dir, { recursive: true, mode: 0o700 });
  for (const name of unlessMissing(() => readdirSync(outputDir)) ?? [])
    renameSync(join(outputDir, name), join(dir, name));
  rmSync(outputDir, { recursive: true, force: true });
  const checks = rerun.checks.map((check) => ({
    ...check,
    outputFile: check.outputFile && join(dir, basename(check.outputFile)),
  }));
  return writeRun(workspace, { ...rerun, checks });
}

export function withNotes(workspace: Workspace, rerun: Rerun, notes: string[]): Rerun {
  return notes.length > 0 ? writeRun(workspace, { ...rerun, notes: [...rerun.notes, ...notes] }) : rerun;
}

/** Makes room for one more run than `view` knows of. The signed entries stay. */
export function pruneRuns(workspace: Workspace, { standing }: Standing['view']): void {
  for (const { id } of allOf(standing.entries, 'verify').slice(0, 1 - KEPT))
    rmSync(runFolder(workspace, id), { recursive: true, force: true });
}

function loadRun(workspace: Workspace, id: string): Rerun | null {
  try {
    return JSON.parse(readText(join(runFolder(workspace, id), 'rerun.json')) ?? 'null');
  } catch {
    return null;
  }
}

const NO_DETAIL = { ms: 0, tail: '', outputFile: null, needs: null, failedBefore: null };

/** The rerun that an entry records, with what the record says against the task today. */
export function rerunOf(workspace: Workspace, standing: Standing, entry: Placed<'verify'>): Rerun {
  const { task, change } = standing.view;
  const saved = loadRun(workspace, entry.id);
  const claims = claimsOf(task);
  const checks = task.terms.criteria.map(({ text, command }, index): CheckOutcome => {
    const { verdict = 'unknown', exit = null, observed = '' } = entry.checks[index] ?? {};
    const cause = { pass: '', fail: `exits ${exit}`, unknown: command ? 'gave no verdict' : 'needs your read' }[
      verdict
    ];
    const claimed = oneLine(claims[index]?.observed ?? '');
    return { ...NO_DETAIL, cause, ...saved?.checks[index], text, command, verdict, exit, observed, claimed };
  });
  const objections = entry.objections.map(({ kind, detail }) => {
    const { file = null, line = null, evidence = '' } = saved?.objections.find((each) => each.detail === detail) ?? {};
    return { kind: kind as ObjectionKind, detail, file, line, evidence };
  });
  const rerun = {
    task: task.id,
    entry: entry.id,
    commit: entry.commit,
    at: Date.parse(entry.at),
    by: entry.by,
    branch: change?.branch?.name ?? null,
    checks,
    objections,
    notes: saved?.notes ?? [],
    lent: saved?.lent ?? [],
    size: saved?.size ?? null,
  };
  return withStanding(rerun, standing);
}

/** The output that is kept here of a task's reruns, the latest first. Paths are absolute. */
export function keptOutputs(workspace: Workspace, { standing }: Standing['view']): { file: string; label: string }[] {
  return allOf(standing.entries, 'verify')
    .slice(-KEPT)
    .reverse()
    .flatMap(({ id, at }) =>
      (loadRun(workspace, id)?.checks ?? []).flatMap(({ outputFile, text, verdict }) =>
        outputFile ? { file: outputFile, label: `${minuteStamp(at)} ${verdict}: ${text}` } : [],
      ),
    );
}
