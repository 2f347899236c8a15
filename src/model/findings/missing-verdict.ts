import { groupBy } from '../collections.ts';
import { lineAt } from '../documents.ts';
import type { TaskView, ThreadView } from '../overview.ts';
import type { Place } from '../project.ts';
import { type Break, FOLD_ABOVE, type Grounds, listOf, type Rule, topOf } from './finding.ts';
import { ALL_PASS, SAYS_FAILED, SAYS_VERIFIED, tasksSaid } from './row-claims.ts';
import { saidInProse } from './said-in-prose.ts';
import { isRuledOn, verdictOn } from './verdicts.ts';

interface Statement extends Place {
  view: TaskView;
  says: string;
}

const SAYINGS = { verified: SAYS_VERIFIED, failed: SAYS_FAILED };
const BARE_VERDICTS: Record<string, RegExp> = {
  verified: /^\W*(?:[Pp]ass(?:ed)?\b|[Vv]alidated\b|通过)|(?<!\d |tests? )\bPASS(?:ED)?\b/,
  failed: /^\W*FAIL\b/,
};

function inRow(view: ThreadView): Statement[] {
  const { row } = view.thread;
  if (!row) return [];
  return Object.entries(SAYINGS).flatMap(([says, pattern]) => {
    const inStage =
      pattern.test(row.stageText) ||
      BARE_VERDICTS[says]?.test(row.stageText) ||
      (says === 'verified' && ALL_PASS.test(row.stageText));
    const text = inStage
      ? row.stageText
      : (pattern.test(row.evidence) || BARE_VERDICTS[says]?.test(row.evidence)) && row.evidence;
    const tasks = text ? tasksSaid(view, text, pattern) : [];
    return tasks.map((task) => ({ view: task, says, file: row.file, line: row.line }));
  });
}

function inProse(grounds: Grounds): Statement[] {
  return Object.entries(SAYINGS).flatMap(([says, pattern]) =>
    saidInProse(grounds, pattern).map((each) => ({ ...each, says })),
  );
}

/** A worker cannot verify its own result. */
function inResults({ overview, docs }: Grounds): Statement[] {
  return [...overview.tasks.values()].flatMap((view) => {
    const { file = '', prose = '' } = docs.get(view.task.result?.file ?? '') ?? {};
    const status = /^[-*\s]*(?:status|状态)\W{1,5}(?:verified|已验证)/im.exec(prose);
    return status ? { view, says: 'verified', file, line: lineAt(prose, status.index + status[0].length - 1) } : [];
  });
}

function told(statements: Statement[]): Break {
  const { file, line, says, view } = statements[0] as Statement;
  const ids = statements.map((each) => each.view.task.id);
  const [is, it] = ids.length === 1 ? ['is', 'it'] : ['are', 'them'];
  return {
    kind: 'missing-verdict',
    file,
    line,
    task: view.task.id,
    detail: `${listOf(ids)} ${is} called ${says}, but no verifier recorded a verdict on ${it}.`,
    fix: `Run \`oversee verify${ids.length === 1 ? ` ${view.task.id}` : ''}\`, or take the word back.`,
    also: statements.slice(0, 10).flatMap(({ view: { task } }) => (task.result ? topOf(task.result.file) : [])),
    basis: [ids, says],
  };
}

export const missingVerdict: Rule = (grounds) => {
  const all = [...grounds.overview.threads.flatMap(inRow), ...inProse(grounds), ...inResults(grounds)];
  const lacking = all.filter(({ view }) => !isRuledOn(view) && !view.standing.sentBack && !verdictOn(view, grounds));
  const firsts = [...groupBy(lacking, ({ view }) => view).values()].map(([first]) => first as Statement);
  return [...groupBy(firsts, ({ file, line, says }) => `${file} ${line} ${says}`).values()].flatMap((together) =>
    together.length > FOLD_ABOVE ? told(together) : together.map((each) => told([each])),
  );
};
