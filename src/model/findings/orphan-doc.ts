import { posix } from 'node:path';
import { groupBy } from '../collections.ts';
import type { Remembered } from '../memory.ts';
import { FOLD_ABOVE, type Grounds, listOf, type Rule, topOf } from './finding.ts';
import { VERDICT_LOG } from './verdicts.ts';

/** People and tools find these by their names. */
const KNOWN_NAME =
  /^(?:readme|index|agents?|agency|global|claude|gemini|skill|licen[cs]e|notice|contributing|code_of_conduct|security|install|todo|charter|state|spec|numbers|local_rules|inbox|manual|glossary)(?:[._-]\w+)?\.md$/i;
const PROSE_FOLDER = /^(?:(?:docs?|notes?|plans?|reports?|designs?|memos?|analysis|文档|笔记)\/.*|[^/]+)$/i;
const SITE =
  /^(?:mkdocs\.ya?ml|book\.toml|(?:docs?\/)?(?:docusaurus\.config\..*|_config\.yml|conf\.py|\.vitepress\/.*))$/;
// Only from a word's start, or a very long word would be searched from each of its letters.
const MENTION =
  /(?<![^\s/`'"()[\]<>|,;:*，。；：、（）「」])[^\s/`'"()[\]<>|,;:*，。；：、（）「」]+\.md\b|\[\[[^\]|#]+/gi;

/** File names that some other document gives, and the folders that one links to. */
function mentioned({ memory }: Grounds): Set<string> {
  const names = new Set<string>();
  for (const { doc } of memory) {
    const own = posix.basename(doc.file);
    for (const [name] of doc.text.matchAll(MENTION)) if (name !== own) names.add(name.replace(/^\[\[(.*)/, '$1.md'));
    for (const { target } of doc.links) names.add(posix.basename(target)).add(`${posix.basename(target)}.md`);
  }
  return names;
}

export const orphanDoc: Rule = (grounds) => {
  const { memory, files, overview } = grounds;
  // Somebody who has verified a document, or says how it decays or where its numbers come from, is looking after it.
  const candidates = memory.filter(({ doc: { file, care }, kind, view }) => {
    const unowned = kind === 'current' && !view && !care.verifiedAt && !care.decay && care.numbersFrom.length === 0;
    return unowned && PROSE_FOLDER.test(file) && !KNOWN_NAME.test(posix.basename(file)) && !VERDICT_LOG.test(file);
  });
  if (candidates.length === 0 || overview.project.format !== 'swarm') return [];
  const names = [...mentioned(grounds)];
  const known = new Set(names);
  const hasSite = files.some((file) => SITE.test(file));
  const isOrphan = ({ doc: { file } }: Remembered): boolean => {
    const name = posix.basename(file);
    if (known.has(name) || known.has(posix.basename(posix.dirname(file))) || (hasSite && /^docs?\//.test(file)))
      return false;
    // Chinese puts no space before a file's name, and a name may hold one.
    return !names.some((each) => (each.endsWith(name) && /\p{sc=Han}/u.test(each)) || name.endsWith(` ${each}`));
  };
  const orphans = candidates.filter(isOrphan).map(({ doc }) => doc.file);
  return [...groupBy(orphans, posix.dirname).values()]
    .flatMap((together) => (together.length > FOLD_ABOVE ? [together] : together.map((file) => [file])))
    .map(([file = '', ...others]) => ({
      kind: 'orphan-doc',
      ...topOf(file),
      detail: `No other document leads to ${listOf([file, ...others])}, so nobody will keep ${others.length > 0 ? 'them' : 'it'} true.`,
      fix: `Link to it, or retire it with \`oversee supersede ${file} NEW\`.`,
      also: others.map(topOf),
    }));
};
