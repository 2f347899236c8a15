import { unique } from '../../model/collections.ts';
import { codeSpans, linkTargets, maskCode } from '../markdown/inline.ts';

const NONE =
  /^(?:(?:none|nothing|nil|null|n\/?a|not applicable|tbd|todo|unassigned|unknown)(?: (?:yet|needed|required|so far|to (?:report|escalate)|at (?:present|this time)))?|no(?: escalations?(?: needed)?)?|暂?无|没有|不适用|待定|[-—–~]*)\s*(?:[.。]|[(（][^()]*[)）]\.?)?$/i;

/** "none", "n/a", "无" and the like. */
export function isNone(text: string): boolean {
  return NONE.test(text.replace(/[*_`]/g, '').trim());
}

const LOOKS_LIKE_PATH = /^(?!https?:|e\.g|i\.e|and\/or|n\/a$)(?:.*[^\d/].*\/|.*\/.*[^\d/]|.*\*|[^/]*\.[a-z]\w{0,9}$)/i;

function tidy(path: string): string {
  return path
    .replace(/(?<=\w)\\(?=\w)/g, '/')
    .replaceAll('\\', '')
    .replace(/^\.\//, '');
}

/** Paths in running prose: in backticks, as link targets, or bare where they have a slash or an extension. */
export function pathsIn(text: string): string[] {
  const quoted = codeSpans(text)
    .map((span) => span.code)
    .filter((code) => !/\s/.test(code));
  const prose = maskCode(text).replace(/\[[^[\]]*\]\([^()]*\)/g, ' ');
  const bare = prose
    .split(/[\s\ufffc,;，；、。：:()（）「」"]+/)
    .map((word) => word.replace(/^\*\*(?=[^/]).*\*\*$/, (bold) => bold.slice(2, -2)).replace(/[.!?]$/, ''));
  return unique(
    [...quoted, ...linkTargets(text), ...bare]
      .filter((word) => word.length < 400 && LOOKS_LIKE_PATH.test(word))
      .map(tidy),
  );
}

/** A field that lists paths. There, anything in backticks is a path, and so is a lone word such as Makefile. */
export function pathList(values: string[]): string[] {
  const paths = values.flatMap((value) => {
    const fenced = /^```\n([\s\S]*)\n```$/.exec(value)?.[1];
    if (fenced !== undefined)
      return fenced
        .split('\n')
        .map((line) => line.trim())
        .filter(Boolean);
    const remarks = [...maskCode(value).matchAll(/(?<!\])[(（][^()（）]*[)）]/g)];
    const text = remarks.reduceRight(
      (rest, remark) => rest.slice(0, remark.index) + rest.slice(remark.index + remark[0].length),
      value,
    );
    if (isNone(text)) return [];
    const words = maskCode(text)
      .split(/[,;，；、\n]| and /)
      .map((part) => part.trim().replace(/[.。]$/, ''));
    const lone = words.filter((word) => /^[\w.-]+$/.test(word) && !/^(?:etc|anything|everything|only)$/i.test(word));
    const quoted = codeSpans(text).map((span) => span.code);
    return [...quoted, ...pathsIn(text), ...lone].map(tidy).sort((a, b) => text.indexOf(a) - text.indexOf(b));
  });
  return unique(paths);
}
