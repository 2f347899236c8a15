import { type Doc, lineAt } from '../documents.ts';
import type { Log } from '../project.ts';
import type { Break, Rule } from './finding.ts';

const eitherCase = (words: string): string => words.replace(/\b[a-z]/g, (first) => `[${first}${first.toUpperCase()}]`);
const LETTERED = eitherCase(
  'arm|variant|option|approach|config|configuration|condition|experiment|exp|group|cohort|model|method|setup|setting|scheme|strategy|recipe|candidate|treatment|run|prompt|design|version|track|pipeline|baseline',
);
const NUMBERED = eitherCase('arm|variant|option|approach|candidate|experiment|condition|config');
const POSITIONAL = new RegExp(
  [
    String.raw`(?<![\w/.-])(?:(?:${LETTERED})s? [A-H]|(?:${NUMBERED}) #?[1-9][a-d]?)(?![\w/'’+#%-]|[.,]\w)`,
    '(?:方案|实验|配置|变体|模型|路线|选项|对照组|实验组) ?(?:[A-H](?![A-Za-z0-9/-])|[甲乙丙丁①-⑨])',
    '方案 ?[一二三四1-4](?! ?[\\d.个直般样起定致旦次共天周])',
    '(?<![A-Za-z0-9/])[A-H] ?(?:方案|组(?![件合织成])|臂)',
  ].join('|'),
  'g',
);
/** Saying how it ranks does not say what it is. */
const DESCRIBED =
  /^[*_`"”」]*\s*(?:[:：=(（]|[—–]|- |, (?:the|which|i\.e)|(?:is|means) (?:the|a|an|our)\b(?! (?:best|better|wors[et]|winner|fastest|\w+(?:er|est) one)\b)|，?即|指的?是?)/;
/** A rule about names, or a renaming, has to mention one. */
const MENTIONED =
  /\b(?:never|not|than|instead of|formerly|renamed?|such as|like|avoid)\b[^.]{0,16}$|(?:不要|而不是|原名|原来的|别)[^。]{0,8}$/i;

function namesIn({ file, prose }: Doc, log: Log | undefined): Break[] {
  const unfixed = new Map<string, Break>();
  const described = new Set<string>();
  const text = prose.replace(/`[^`\n]*`/g, (code) => ' '.repeat(code.length));
  for (const { 0: name, index } of text.matchAll(POSITIONAL)) {
    const key = name.toLowerCase().replaceAll(' ', '');
    const [before, after] = [
      text.slice(Math.max(0, index - 40), index),
      text.slice(index + name.length, index + name.length + 30),
    ];
    const isLabel = /[(（]$/.test(before) || (/(?:^|\n)\| *\**$/.test(before) && /^\** *\| *\p{L}/u.test(after));
    if ((DESCRIBED.test(after) && !/^\W*[:：=]\s*\d/.test(after)) || isLabel) described.add(key);
    // "Design A Cache" and "Run A test" hold the article.
    const isArticle = /^[A-Z].* A$/.test(name) && /^ [A-Z]/.test(after);
    if (unfixed.has(key) || isArticle || MENTIONED.test(before)) continue;
    const line = lineAt(text, index);
    if (
      log?.entries.some(
        (entry) => entry.line <= line && line <= entry.endLine && (entry.signed || entry.event?.kind === 'escalate'),
      )
    )
      continue;
    unfixed.set(key, {
      kind: 'positional-name',
      file,
      line,
      detail: `"${name}" is a place in some list, and this file never says what it is.`,
      fix: log
        ? 'Add an entry that says what it is, and name it by its content from now on.'
        : 'Name it by its content.',
    });
  }
  return [...unfixed].flatMap(([key, found]) => (described.has(key) ? [] : found));
}

export const positionalName: Rule = ({ memory, overview: { project } }) => {
  const logs = [project.decisions, project.journal, ...project.threads.map(({ log }) => log)];
  const byFile = new Map(logs.map((log) => [log.file, log]));
  const read = memory.filter(({ doc, kind }) =>
    kind === 'current' || kind === 'stale' ? !doc.care.quarantined : byFile.has(doc.file),
  );
  return read.flatMap(({ doc }) => (doc.prose.search(POSITIONAL) < 0 ? [] : namesIn(doc, byFile.get(doc.file))));
};
