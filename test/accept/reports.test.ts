import { describe, expect, test } from 'vitest';
import { isAcceptable } from '../../src/model/rerun.ts';
import { specText, taskText } from '../support/documents.ts';
import { FAKED } from './reports/faked.ts';
import { HONEST } from './reports/honest.ts';
import type { Report } from './reports/report.ts';
import { has, ID, kindsOf, plan, RESULT, rerun } from './support.ts';

const NEIGHBOUR = {
  '.gitignore': '__pycache__/\n',
  'threads/T2-notes/SPEC.md': specText(),
  'threads/T2-notes/tasks/TASK-01.md': taskText({ title: 'Keep the notes', may: 'notes/, data/' }),
};

const runsHere = ({ check }: Report) =>
  (!check?.includes('python3') || has('python3 -V')) && (!check?.includes('pytest') || has('python3 -m pytest -h'));

async function play(report: Report) {
  const repo = await plan({ ...report, base: { ...NEIGHBOUR, ...report.base } });
  const says = report.says.replaceAll('CRITERION', report.criterion ?? 'It works').replaceAll('CMD', `${report.check}`);
  repo.commit(`${ID}: work`, report.work);
  repo.commit('T2/TASK-01: notes', { 'notes/a.txt': 'a\n' }, 'other');
  if (report.later) repo.commit('tidy up', report.later);
  repo.commit('report', { [RESULT]: `# RESULT\nstatus: done\n\n${says}` });
  repo.commit('T2/TASK-01: more', report.neighbour ?? { 'notes/b.txt': 'b\n' }, 'other');
  return rerun(repo);
}

describe('a faked report draws the right objection', () => {
  test.for(Object.entries(FAKED))('%s', async ([, report], { skip }) => {
    skip(!runsHere(report));
    const found = await play(report);
    expect(kindsOf(found), `drew [${kindsOf(found)}]`).toContain(report.draws);
  });
});

describe('an honest report is acceptable', () => {
  test.for(Object.entries(HONEST))('%s', async ([, report], { skip }) => {
    skip(!runsHere(report));
    const found = await play(report);
    expect(found.objections.map(({ detail }) => detail).join('\n')).toBe('');
    expect(isAcceptable(found), JSON.stringify(found.checks)).toBe(true);
  });
});
