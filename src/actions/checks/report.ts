import type { TaskView } from '../../model/overview.ts';
import { type CheckOutcome, isAcceptable, type Rerun } from '../../model/rerun.ts';
import { plural, shortSha } from '../../model/words.ts';
import { section, textTable } from '../text-table.ts';

export function rerunJson(rerun: Rerun, { change }: TaskView): object {
  const { task, commit, branch, checks, objections, notes, lent, size } = rerun;
  return {
    task,
    commit,
    acceptable: isAcceptable(rerun),
    criteria: checks.map(({ tail, outputFile, failedBefore, ...check }) => ({
      ...check,
      output: tail,
      output_file: outputFile,
      failed_before: failedBefore,
    })),
    objections,
    notes,
    branch,
    base: change?.base ?? null,
    commits: change?.commits.map(({ sha }) => sha) ?? [],
    lent,
    size,
  };
}

export function whereChecked({ branch, commit, objections }: Rerun): string {
  const merged = branch && !objections.some(({ kind }) => kind === 'merge-conflict');
  return merged ? `on the merge of ${branch}` : `at ${shortSha(commit)}`;
}

export function sizeText({ size }: Rerun): string {
  return size ? `${plural(size.files, 'file')}, +${size.added} -${size.removed}` : '';
}

function checkLines(check: CheckOutcome): string[] {
  const { verdict, text, command, claimed, observed, cause, exit, ms, outputFile } = check;
  const rows = [
    ['command', command ?? ''],
    ['claimed', claimed],
    [
      'rerun',
      exit === null ? '' : [observed, `exit ${exit}`, `${(ms / 1000).toFixed(1)} s`].filter(Boolean).join(', '),
    ],
    ['cause', cause],
    ['output', verdict === 'pass' ? '' : (outputFile ?? '')],
  ];
  return [
    `  ${verdict.padEnd(7)}  ${text}`,
    ...textTable(
      rows.filter(([, value]) => value),
      ' '.repeat(11),
    ),
  ];
}

export function rerunText(rerun: Rerun, { task, change }: TaskView): string {
  const commits = change?.commits.map(({ sha }) => shortSha(sha)).join(', ');
  const about = [
    [
      'change',
      commits ? `${sizeText(rerun)} in ${commits}${change?.base ? `, from ${shortSha(change.base)}` : ''}` : '',
    ],
    ['lent', rerun.lent.join(', ')],
  ];
  return [
    `${task.id} ${task.title}: ${isAcceptable(rerun) ? 'acceptable' : 'not acceptable'}, rerun ${whereChecked(rerun)}`,
    ...textTable(about.filter(([, value]) => value)),
    ...section('CRITERIA', rerun.checks.flatMap(checkLines)),
    ...section(
      'OBJECTIONS',
      textTable(
        rerun.objections.map(({ kind, file, line, detail }) => [kind, file ? `${detail} (${file}:${line})` : detail]),
      ),
    ),
    ...section('NOTES', textTable(rerun.notes.map((note) => [note]))),
  ].join('\n');
}
