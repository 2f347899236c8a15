// The project's story as four lists, each row with its text in full.
import { deadEndsOf } from '../../../model/dead-ends.ts';
import { headlineOf, tellSigned } from '../../../model/describe-signed.ts';
import { hypothesesOf } from '../../../model/hypotheses.ts';
import { metConditions } from '../../../model/met-conditions.ts';
import type { Overview } from '../../../model/overview.ts';
import type { Entry, Place } from '../../../model/project.ts';
import { type Stamp, timeOf } from '../../../model/time.ts';
import { type Span, span } from '../../text/line.ts';

export interface Passage extends Place {
  at: Stamp | null;
  /** Only this can say "signed", so no entry's text can pass for a decision. */
  mark: Span;
  title: string;
  /** Markdown. */
  body: string;
  /** A hypothesis that can still be killed. */
  killable?: string;
}

const SIGNED = span('signed', 'good');
const UNSIGNED = span('unsigned', 'dim');

function written({ file, line, at, text }: Entry, mark: Span): Passage {
  const first = text.split('\n').find((each) => !/^(?:[(（].*[)）])?$/.test(each.trim())) ?? '';
  return { file, line, at, mark, title: first.replace(/^[-*] [^:：]*[:：] ?/, ''), body: text };
}

function decisions({ record, project, now }: Overview): Passage[] {
  const signed = [...record.trusted.values()].flat().flatMap((each): Passage[] => {
    const { file, line, at, kind } = each;
    const title = headlineOf(each);
    return kind === 'verify' ? [] : [{ file, line, at, mark: SIGNED, title, body: tellSigned(each) }];
  });
  const minutes = project.decisions.entries.flatMap((entry) => (entry.signed ? [] : written(entry, UNSIGNED)));
  const timed = [...minutes, ...signed].map((passage) => ({ passage, time: passage.at ? timeOf(passage.at, now) : 0 }));
  return timed
    .sort((a, b) => a.time - b.time)
    .map(({ passage }) => passage)
    .reverse();
}

function deadEnds(overview: Overview): Passage[] {
  return deadEndsOf(overview).map(({ file, line, at, kind, text, reason }) => {
    const mark = span(
      { hypothesis: 'killed', task: 'killed', approach: 'given up', rejected: 'rejected' }[kind],
      kind === 'rejected' ? 'dim' : 'warn',
    );
    return { file, line, at, mark, title: text, body: `${text}\n\n**Why:** ${reason || 'no reason is on record'}` };
  });
}

function hypotheses(overview: Overview): Passage[] {
  const met = metConditions(overview);
  return hypothesesOf(overview).map(({ hypothesis: { id, text, kill, line }, standing, signed, why, place }) => {
    const parts = [
      text,
      kill && `**Kill if** ${kill}`,
      why && `**${standing === 'killed' ? 'Killed' : 'Why'}${signed ? '' : ', unsigned'}:** ${why}`,
      ...met.filter(({ hypothesis }) => hypothesis === id).map(({ task, summary }) => `**${task}:** ${summary}`),
    ];
    return {
      file: place?.file ?? overview.project.charter.file,
      line: place?.line ?? line,
      at: null,
      mark: span(standing, ({ open: 'accent', supported: 'good', killed: 'dim' } as const)[standing]),
      title: `${id} ${text}`,
      body: parts.filter(Boolean).join('\n\n'),
      killable: standing === 'killed' && signed ? undefined : id,
    };
  });
}

export const CHAPTERS: Record<string, (overview: Overview) => Passage[]> = {
  Decisions: decisions,
  'Dead ends': deadEnds,
  Hypotheses: hypotheses,
  Journal: ({ project }) => project.journal.entries.map((entry) => written(entry, span(''))).reverse(),
};
