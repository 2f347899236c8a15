import { posix } from 'node:path';
import { groupBy } from '../collections.ts';
import type { Doc } from '../documents.ts';
import { capConflicts } from './cap-conflict.ts';
import { compare, figuresIn, type Headline, headlinesIn, type Sentence, sentencesWithFigures } from './figures.ts';
import { type Break, type Grounds, quoted, type Rule } from './finding.ts';
import { type Name, nameOf, namesStated, shortNames, valueGiven } from './headline-match.ts';

const SOURCE_OF_RECORD = /(?:^|\/)(?:NUMBERS|METRICS|数字|指标)\.md$/i;
/** Without a source of record, only so many stated numbers are held against the other documents. */
const MOST_STATED = 300;

interface Measure {
  name: Name;
  values: Headline[];
}

function sourcesOf({ memory, docs }: Grounds): Set<Doc> {
  const live = memory.filter(({ kind }) => kind === 'current' || kind === 'stale').map(({ doc }) => doc);
  const cited = live.flatMap(({ file, care }) =>
    care.numbersFrom.flatMap((path) => docs.get(path) ?? docs.get(posix.join(file, '..', path)) ?? []),
  );
  return new Set([...cited, ...live.filter(({ file }) => SOURCE_OF_RECORD.test(file))]);
}

/** What is offered as true today. A contract states targets, and a log or an older journal entry what was true then. */
function presentTense({ memory, overview }: Grounds): Doc[] {
  const { journal, charter } = overview.project;
  const latest = journal.entries.at(-1);
  return memory.flatMap(({ doc, kind, view }) => {
    if (doc.file === journal.file && latest) {
      const lines = doc.prose
        .split('\n')
        .map((text, index) => (index >= latest.line - 1 && index < latest.endLine ? text : ''));
      return { ...doc, prose: lines.join('\n') };
    }
    const isContract = view?.task.file === doc.file || doc.file === charter.file || /(?:^|\/)SPEC\.md$/i.test(doc.file);
    const setAside = doc.care.quarantined || view?.standing.sentBack || view?.task.saysAccepted;
    return (kind === 'current' || kind === 'stale') && !isContract && !setAside ? doc : [];
  });
}

function conflictsIn(sentence: Sentence, doc: Doc, measures: Measure[]): Break[] {
  const given = measures.flatMap((measure) => {
    const trusting = doc.care.numbersFrom.length > 0;
    const figure = valueGiven(sentence.text, measure.name, trusting);
    return figure ? [{ ...measure, figure }] : [];
  });
  return [...groupBy(given, ({ figure }) => figure.index).values()].flatMap((readings) => {
    const { values, figure } = readings.reduce((a, b) => (b.name.words.length > a.name.words.length ? b : a));
    // "From 0.8 to 0.9" agrees with either. A bare count that happens to round to the value says nothing.
    const stated = figuresIn(sentence.text).filter(
      (each) => each.index === figure.index || each.decimals > 0 || each.unit || each.value >= 10,
    );
    const agreed = stated.some((each) => values.some((value) => compare(each, value.figure) === 'agree'));
    const other = values.find((value) => value.file !== doc.file && compare(figure, value.figure) === 'differ');
    if (agreed || !other) return [];
    return {
      kind: 'number-conflict',
      ...sentence.place(figure.index),
      detail: `${quoted(other.name)} is ${figure.text} here and ${other.figure.text} in ${other.file}.`,
      fix: 'Measure it again, keep the value in one place, and link to it from the other.',
      also: [other],
      evidence: [sentence.text.trim()],
    };
  });
}

function measuresOf(headlines: Headline[], withShort = false): Measure[] {
  const named = headlines.flatMap((headline) =>
    [nameOf(headline.name), ...(withShort ? shortNames(headline.name) : [])].map((name) => ({ headline, name })),
  );
  return [...groupBy(named, ({ name }) => name.key).values()].flatMap((same) =>
    same[0]?.name.key ? { name: same[0].name, values: same.map(({ headline }) => headline) } : [],
  );
}

/** For a number that no source of record lists, the first document to state it stands in. */
function statedFirst(docs: Doc[], listed: Measure[]): Measure[] {
  const stated = docs.flatMap(sentencesWithFigures).flatMap((sentence) =>
    namesStated(sentence.text).flatMap((name): Headline[] => {
      const figure = valueGiven(sentence.text, nameOf(name), false);
      const isListed = listed.some((measure) => valueGiven(sentence.text, measure.name, true));
      return figure && !isListed ? [{ ...sentence.place(figure.index), name, figure }] : [];
    }),
  );
  return measuresOf(stated.slice(0, MOST_STATED)).map(({ name, values }) => ({
    name,
    values: values.filter(({ file }) => file === values[0]?.file),
  }));
}

export const numberConflict: Rule = (grounds) => {
  const sources = sourcesOf(grounds);
  const docs = presentTense(grounds).filter((doc) => !sources.has(doc));
  const results = new Set(grounds.memory.flatMap(({ doc, view }) => (view ? doc : [])));
  const listed = measuresOf([...sources].flatMap(headlinesIn), true);
  // Two results may well measure one thing under different conditions, so none of them sets the value.
  const measures = [
    ...listed,
    ...statedFirst(
      docs.filter((doc) => !results.has(doc)),
      listed,
    ),
  ];
  const conflicts = docs.flatMap((doc) => {
    const mentioned = measures.filter(({ name }) => name.words.every((word) => word.test(doc.prose)));
    return mentioned.length > 0 ? sentencesWithFigures(doc).flatMap((each) => conflictsIn(each, doc, mentioned)) : [];
  });
  return [...conflicts, ...capConflicts(grounds)];
};
