// Two days in a small project: an honest result, a false claim, a draft, a launched run and a thread over its cap.
import { HOUR, minuteStamp } from '../../model/time.ts';
import * as code from './code.ts';
import { CHARTER, contract, log, result, STATE } from './documents.ts';

const [T1, T2, T3, T4] = ['T1-walking-times', 'T2-route-search', 'T3-fitted-model', 'T4-trail-notes'].map(
  (name) => `threads/${name}`,
);

export const APPROVED = ['T1', 'T2/TASK-01', 'T3', 'T4'];

const PLAN = {
  'CHARTER.md': CHARTER,
  'data/trails.csv': code.TRAILS,
  'data/requests.csv': code.REQUESTS,
  'lib/table.mjs': code.TABLE,
  [`${T1}/SPEC.md`]: contract({
    title: 'T1-walking-times · SPEC',
    goal: 'Every trail has a walking time by the rule of thumb, as the baseline for H1.',
    may: 'times/',
    criteria: [
      ['The rule is tested', 'node --test times/walk-time.test.mjs', '3 tests pass'],
      ['Every trail gets a time', 'node times/total.mjs', '`trails >= 8`'],
    ],
    stop: 'a trail has no length or no climb',
  }),
  [`${T2}/SPEC.md`]: '# T2-route-search · SPEC\nGoal: A hiker names two places and gets a route between them.\n',
  [`${T2}/tasks/TASK-01.md`]: contract({
    title: 'TASK 01: Find a route between two places',
    goal: 'The sample requests get a route wherever the trails allow one.',
    may: 'search/routes.mjs',
    criteria: [
      ['The share of requests with a route is measured', 'node search/routes.mjs', 'one line giving the share'],
    ],
    stop: 'the survey itself has a gap',
  }),
  [`${T3}/SPEC.md`]: contract({
    title: 'T3-fitted-model · SPEC',
    goal: 'Fit walking times to recorded tracks, and compare with the rule of thumb.',
    may: 'runs/',
    criteria: [['The fit ran to its end', 'test -f runs/fit/DONE', 'exit 0']],
    stop: 'the error rises for five epochs in a row',
  }),
  [`${T4}/SPEC.md`]: contract({
    title: 'T4-trail-notes · SPEC',
    goal: 'Each trail has a two-line description.',
    may: 'notes/',
    criteria: [['All eight trails are described', `test "$(git grep -hc '^## ' -- notes)" = 8`, 'exit 0']],
    stop: 'the cap is in sight',
  }),
};

export interface DemoCommit {
  author: string;
  message: string;
  at: number;
  files: Record<string, string>;
}

export function demoCommits(now: number): DemoCommit[] {
  const ago = (hours: number): string => minuteStamp(now - hours * HOUR);
  const commit = (hours: number, author: string, message: string, files: DemoCommit['files']): DemoCommit => ({
    author,
    message,
    at: now - hours * HOUR,
    files,
  });
  return [
    commit(46, 'planner', 'Plan four threads', PLAN),
    commit(27, 'worker-1', 'T1: walking times by the rule of thumb', {
      'times/walk-time.mjs': code.WALK_TIME,
      'times/walk-time.test.mjs': code.WALK_TIME_TEST,
      'times/total.mjs': code.TOTAL_TIME,
      [`${T1}/LOG.md`]: log('Delivered, and waiting for a rerun.', [
        `${ago(30)} FAILED: descents came out quicker than flat ground`,
        `${ago(27)} descents now count as flat; wrote RESULT.md; $22 spent so far`,
      ]),
      [`${T1}/RESULT.md`]: result({
        status: 'done',
        reached: 'all eight trails have a time.',
        files: ['times/'],
        claims: [
          ['The rule is tested', '3 tests pass, exit 0'],
          ['Every trail gets a time', 'trails=8 longest=85'],
        ],
      }),
    }),
    commit(14, 'worker-2', 'T2/TASK-01: route search', {
      'search/routes.mjs': code.ROUTES,
      [`${T2}/LOG.md`]: log('The search is done.', [
        `${ago(19)} depth-first search written`,
        `${ago(14)} every request answered; $61 spent so far`,
      ]),
      [`${T2}/tasks/RESULT-01.md`]: result({
        status: 'done',
        reached: 'every sample request gets a route.',
        files: ['search/routes.mjs'],
        claims: [['The share of requests with a route is measured', 'routes found: 100% (10/10)']],
      }),
    }),
    commit(9, 'worker-3', 'T3: launch the fit and hand off', {
      'runs/fit/train.log': code.FIT_OUTPUT,
      [`${T3}/LOG.md`]: log('The fit is running, and no agent is attached.', [
        `${ago(9)} HANDOFF: launched the fit. Output in runs/fit/train.log, then the marker runs/fit/DONE.\n  Expected by ${ago(-5)}. 46 GPU-h spent so far.`,
      ]),
    }),
    commit(4, 'worker-4', 'T4: two descriptions, then stop at the cap', {
      'notes/trails.md':
        '## Car park to bridge\nA level gravel path.\n\n## Bridge to hut\nSteep, and slippery after rain.\n',
      [`${T4}/LOG.md`]: log('Stopped over the cap.', [
        `${ago(4)} photographs make each trail dearer than planned; $118 spent so far`,
      ]),
      [`${T4}/RESULT.md`]: result({
        status: 'escalated',
        reached: 'two of the eight trails are described.',
        files: ['notes/trails.md'],
        claims: [['All eight trails are described', 'exit 1']],
        escalation:
          'Six trails are left and the money is gone. One of:\n  (a) raise the cap to $160 and go on without photographs;\n  (b) stop at two descriptions.',
      }),
    }),
    commit(1, 'planner', 'Update STATE and draft the next search task', {
      'STATE.md': STATE,
      [`${T2}/tasks/TASK-02.md`]: contract({
        title: 'TASK 02: Prefer the quickest route',
        goal: 'Where several routes exist, the one with the shortest walking time is offered.',
        may: 'search/quickest*',
        criteria: [['The quickest of three routes wins', 'node --test search/quickest.test.mjs', 'every test passes']],
        stop: 'walking times are not accepted yet',
      }),
    }),
  ];
}
