import { posix } from 'node:path';
import { cleanText } from '../../../model/clean-text.ts';
import type { Result, Task, Thread } from '../../../model/project.ts';
import type { Criterion } from '../../../model/terms.ts';
import { codeSpan, commandItem, documentOf, fenced, inline, labelled, pathList, section } from './text.ts';

export interface Answered {
  criterion: Criterion;
  met: boolean;
  observed: string;
}

export interface Delivery extends Pick<Result, 'reached' | 'filesTouched' | 'outputs' | 'branch' | 'suggestion'> {
  answers: Answered[];
  failures: string;
}

export const isComplete = ({ answers }: Delivery): boolean => answers.every((answer) => answer.met);

function claimLines({ criterion, met, observed }: Answered): string[] {
  const text = cleanText(observed);
  // Anything that could be read as a label or as markup goes in a block, where it is kept to the letter.
  const value = /[\n:：`*<\\]/.test(text) ? fenced(text, '    ') : ` ${text}`;
  return [
    `- [${met ? 'x' : ' '}] ${inline(criterion.text)}`,
    ...commandItem('check', criterion.command),
    `  - observed:${value}`,
  ];
}

export function resultText(task: Task, delivery: Delivery): string {
  const unmet = delivery.answers.filter((answer) => !answer.met).map((answer) => answer.criterion.text);
  return documentOf([
    `# RESULT ${task.id}`,
    '',
    ...labelled('Status', isComplete(delivery) ? 'done' : 'partial'),
    ...labelled('Reached', inline(delivery.reached)),
    ...labelled('Not reached', inline(unmet.join('; '))),
    ...labelled('Files touched', pathList(delivery.filesTouched)),
    ...labelled('Branch', delivery.branch ? codeSpan(delivery.branch) : ''),
    ...labelled('Output paths', pathList(delivery.outputs)),
    ...labelled('Failures', inline(delivery.failures)),
    ...labelled('Suggested next step', inline(delivery.suggestion)),
    ...section('Self-check', delivery.answers.flatMap(claimLines)),
  ]);
}

/** An earlier result stays as it is: the next one is "-v2". */
export function nextResultFile(task: Task, thread: Thread): string {
  if (task.result) {
    const [, stem, version = '1'] = /^(.*?)(?:-v(\d+))?\.md$/is.exec(task.result.file) ?? [];
    return `${stem}-v${Number(version) + 1}.md`;
  }
  if (task.id === thread.id) return posix.join(thread.dir, 'RESULT.md');
  const name = task.id.slice(thread.id.length + 1).replace(/^TASK-/, '');
  const beside = posix.dirname(task.file);
  return posix.join(name.match(/^\d/) ? beside : posix.join(thread.dir, 'results'), `RESULT-${name}.md`);
}
