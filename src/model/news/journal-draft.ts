import { listOf } from '../findings/finding.ts';
import type { Overview } from '../overview.ts';
import { oneLine } from '../words.ts';
import type { Happening } from './happenings.ts';
import type { News } from './news.ts';

const ENGLISH = {
  heading: 'drafted from the record',
  none: 'none',
  labels: [
    'Results / current trusted conclusions',
    'Failures / unknown',
    'Learned / judgment changed',
    'Next',
    'Needs a human decision',
  ],
};
const CHINESE = {
  heading: '据记录起草',
  none: '无',
  labels: ['结果 / 当前可信结论', '失败 / unknown', '学到 / 判断变了', '下一步', '待人决定'],
};
const MOST = 8;

/** A JOURNAL entry in the journal's own language. What was learned is for a person to write. */
export function journalDraft(news: News, { project, tasks }: Overview): { heading: string; text: string } {
  const sample = project.journal.entries.at(-1)?.text ?? project.charter.goal;
  const { heading, none, labels } = /\p{sc=Han}/u.test(sample) ? CHINESE : ENGLISH;
  const told = ({ task, text }: Happening): string => `${task} ${text.replace(/[.。]$/, '')}`;
  // A result's own account of itself is no trusted conclusion, so only its stage is given.
  const results = news.results.map(({ task, title }) => `${task} ${title} (${tasks.get(task ?? '')?.stage})`);
  const late = news.runs.filter(({ task }) => /overdue|vanished/.test(tasks.get(task ?? '')?.run?.state ?? ''));
  const values = [
    listOf(results, MOST) || none,
    listOf([...news.failures, ...late].map(told), MOST) || none,
    '',
    project.criticalPath?.text ?? '',
    listOf(
      news.waiting.map(({ kind, task, title }) => `${kind} ${task ?? title}`),
      MOST,
    ) || none,
  ];
  return { heading, text: labels.map((label, index) => oneLine(`- ${label}: ${values[index]}`)).join('\n') };
}
