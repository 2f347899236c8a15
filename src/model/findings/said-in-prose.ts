import { sentencesOf } from '../keywords.ts';
import type { TaskView } from '../overview.ts';
import type { Place } from '../project.ts';
import type { Grounds } from './finding.ts';
import { taskNamer } from './verdicts.ts';

const CONDITIONAL = /\b(?:if|once|when|after|until|before)\b/i;

/** The tasks that a clause says this of, in the documents from which people learn how things stand. */
export function saidInProse({ overview, memory }: Grounds, said: RegExp): (Place & { view: TaskView })[] {
  const tasksIn = taskNamer(overview.threads);
  const rows = new Set(overview.threads.map(({ thread: { row } }) => `${row?.file}:${row?.line}`));
  const summaries = memory.filter(
    ({ doc, kind, view }) =>
      (kind === 'current' && !view && !/SPEC\.md$/i.test(doc.file)) || doc.file === overview.project.journal.file,
  );
  return summaries.flatMap(({ doc: { file, prose } }) =>
    (said.test(prose) ? prose.split('\n') : []).flatMap((text, index) => {
      const line = index + 1;
      const sentences = rows.has(`${file}:${line}`) ? [] : sentencesOf(text);
      return sentences
        .flatMap((each) => each.split(/, (?![TR])|，| but /))
        .filter((clause) => said.test(clause) && !CONDITIONAL.test(clause))
        .flatMap((clause) => tasksIn(clause).map((view) => ({ view, file, line })));
    }),
  );
}
