import * as z from 'zod/mini';
import { groupBy } from '../../model/collections.ts';
import type { Finding } from '../../model/findings/finding.ts';
import type { Problem } from '../../model/project.ts';
import { EXIT } from '../../model/refusal.ts';
import { oneLine, plural } from '../../model/words.ts';
import { loadOverview } from '../../store/load.ts';
import { loadReview, type Review } from '../../store/review.ts';
import { openWorkspace } from '../../store/workspace.ts';
import { defineCommand, field } from '../command.ts';
import { section } from '../text-table.ts';
import { fullReview } from './hooks.ts';

const SHOWN_OF_A_KIND = 5;
const EVIDENCE_LINES = 6;

export function findingJson({ id, kind, file, line, task, detail, fix, also, evidence }: Finding): object {
  return { id, kind, file, line, task: task ?? null, detail, fix, also, evidence };
}

function findingLines({ kind, file, line, detail, fix, also, evidence }: Finding, all: boolean): string[] {
  const shown = all ? evidence : evidence.slice(0, EVIDENCE_LINES);
  return [
    `${kind}  ${oneLine(file)}:${line}`,
    `  ${oneLine(detail)}`,
    ...shown.map((text) => `  > ${text.replaceAll('\n', ' ')}`),
    ...(shown.length < evidence.length ? [`  > and ${plural(evidence.length - shown.length, 'more line')}`] : []),
    ...(also.length > 0 ? [`  Also: ${oneLine(also.map((place) => `${place.file}:${place.line}`).join(', '))}`] : []),
    `  Fix: ${oneLine(fix)}`,
    '',
  ];
}

function report({ findings, dismissed, unknown }: Review, problems: Problem[], all: boolean): string {
  const listed = [...groupBy(findings, ({ kind }) => kind)].flatMap(([kind, alike]) => {
    const shown = all ? alike : alike.slice(0, SHOWN_OF_A_KIND);
    const rest =
      shown.length < alike.length ? [`${kind}  ${alike.length - shown.length} more; --all lists them`, ''] : [];
    return [...shown.flatMap((finding) => findingLines(finding, all)), ...rest];
  });
  const count = findings.length > 0 ? plural(findings.length, 'break') : 'No breaks found';
  const setAside = dismissed.map(({ finding, decision }) => `  ${finding.detail} ${decision.by}: ${decision.why}`);
  return [
    ...listed,
    `${count}${dismissed.length > 0 ? `, and ${dismissed.length} dismissed` : ''}.`,
    ...section('DISMISSED', all ? setAside : []),
    ...section(
      'UNKNOWN',
      unknown.map((text) => `  ${oneLine(text)}`),
    ),
    ...section(
      'PROBLEMS',
      problems.map(({ file, line, message }) => `  ${oneLine(`${file}:${line} ${message}`)}`),
    ),
  ].join('\n');
}

export default defineCommand({
  summary: 'List the breaks in the record, the most harmful first, each with its fix',
  input: z.object({
    all: field('fold nothing, and list the dismissed ones too', z.optional(z.boolean())),
    skip_hooks: field("run no document's hook, even an allowed one", z.optional(z.boolean())),
  }),
  async run({ all = false, skip_hooks }, { cwd, signal }) {
    const workspace = openWorkspace(cwd);
    const overview = await loadOverview(workspace);
    const review = await (skip_hooks ? loadReview(workspace, overview) : fullReview(workspace, overview, signal));
    const everyProblem = [...overview.project.problems, ...review.problems];
    const problems = [...new Map(everyProblem.map((each) => [`${each.file} ${each.message}`, each])).values()];
    return {
      json: () => ({
        findings: review.findings.map(findingJson),
        dismissed: review.dismissed.map(({ finding, decision: { by, why } }) => ({ ...findingJson(finding), by, why })),
        unknown: review.unknown,
        problems,
      }),
      text: () => report(review, problems, all),
      exit: review.findings.length > 0 ? EXIT.no : EXIT.yes,
    };
  },
});
