// Any Markdown file, read by lines: a project may have tens of thousands.
import type { Care, Doc, Link } from '../../model/documents.ts';
import { DAY } from '../../model/time.ts';
import type { Parsed } from '../format.ts';
import { findDate, spanIn } from '../values/dates.ts';
import { pathsIn } from '../values/paths.ts';
import { frontMatterOf, type YamlValue } from './front-matter.ts';
import { linkTargets } from './inline.ts';
import { unixLines } from './parser.ts';

const FENCED = /^[ \t]*(`{3,}|~{3,})[^`\n]*\n[\s\S]*?(?:^[ \t]*\1[`~]*[ \t]*$|(?![\s\S]))/gm;
const COMMENT = /<!--[\s\S]*?(?:-->|$)/g;
const RETIRED_BANNER =
  /^[^\p{L}\d#\n]*(?:(?:status|状态)[*_]*[:：][\s*_]*)?(?:(?:this \w+ (?:is|was|has been) )?(?:superseded|replaced|obsolete|deprecated|archived)(?: by\b| on\b|[.:,*]| [—–-]|$)|已(?:被.*(?:取代|替代)|废弃|归档|作废)).*/imu;

const CARE_LABELS: [string, RegExp][] = [
  ['verified_at', /verified[ _-](?:at|on)|last[ _-]verified|(?:核验|验证|核对)(?:日期|时间|于)/i],
  ['covers', /covers|覆盖(?:文件|范围)?/i],
  ['numbers_from', /numbers[ _-]from|数字来源/i],
];

export const careKey = (key: string): string => key.toLowerCase().replace(/[ -]/g, '_');

const blank = (text: string): string => text.replace(/[^\n]+/g, '');

function listOf(value: YamlValue | undefined): string[] {
  if (typeof value === 'string') return value.split(/[,，、](?![^{]*\})/).flatMap((each) => each.trim() || []);
  return value ? Object.values(value).flatMap(listOf) : [];
}

/** "Label: value" lines among a document's first, which say what front matter would. */
function careLines(prose: string): { key: string; value: string; line: number }[] {
  const top = prose.slice(0, 2000).split(/^## /m, 1)[0] ?? '';
  if (!CARE_LABELS.some(([, label]) => label.test(top))) return [];
  return top.split('\n').flatMap((text, index) => {
    const [, label = '', value = ''] = /^[\s>+-]*([^:：]{2,20})[:：](.+)/.exec(text.replace(/\*\*|^\s*\* /g, '')) ?? [];
    const key = CARE_LABELS.find(([, spelling]) => spelling.exec(label)?.[0] === label.trim())?.[0];
    return key ? { key, value: value.trim(), line: index + 1 } : [];
  });
}

function careOf(data: Record<string, YamlValue>, head: string, prose: string): Care {
  const inBody = careLines(prose);
  const values = new Map<string, YamlValue>([
    ...inBody.map(({ key, value }) => [key, key === 'verified_at' ? value : pathsIn(value).join(',')] as const),
    ...Object.entries(data).map(([key, value]) => [careKey(key), value] as const),
  ]);
  const text = (...keys: string[]): string =>
    keys.map((key) => values.get(key)).find((value) => typeof value === 'string') ?? '';
  const paths = (key: string): string[] => listOf(values.get(key)).map((path) => path.replace(/`|^\.\/|#.*/g, ''));
  const ttl = text('ttl', 'ttl_days', 'time_to_live') || text('decay');
  const top = prose.trimStart().slice(0, 400);
  const banner = RETIRED_BANNER.exec(top.split('\n', 5).join('\n'))?.[0] ?? '';
  const supersededBy = text('superseded_by', 'replaced_by') || (pathsIn(banner)[0] ?? '');
  const isRetired = /^(?:history|archived?|superseded|obsolete|deprecated)$/i;
  return {
    tier: text('tier').toLowerCase(),
    verifiedAt: findDate(text('verified_at'))?.stamp ?? null,
    verifier: text('verifier'),
    covers: paths('covers'),
    numbersFrom: paths('numbers_from'),
    quarantined: !/^(?:|false|no|off|0|否)$/i.test(text('quarantine')),
    decay: text('decay').toLowerCase(),
    timeToLive: /^\d+$/.test(ttl) ? Number(ttl) * DAY : spanIn(ttl),
    bannerDate: /banner/i.test(text('decay')) ? (findDate(top)?.stamp ?? null) : null,
    hook: text('hook', 'decay_hook', 'decay_command'),
    retired: banner !== '' || supersededBy !== '' || isRetired.test(text('tier')) || isRetired.test(text('status')),
    supersededBy,
    lines: Object.fromEntries([
      ...inBody.map(({ key, line }) => [key, line]),
      ...head.split('\n').map((line, index) => [careKey(line.split(':')[0] ?? ''), index + 1]),
    ]),
  };
}

function linksIn(prose: string): Link[] {
  if (!/\][(:]/.test(prose)) return [];
  return prose.split('\n').flatMap((text, index) => {
    const defined = /^ {0,3}\[[^\]^]+\]: +<?(\S*[./][^\s>]+)>?\s*$/.exec(text)?.[1];
    const targets = defined ? [defined] : linkTargets(text.replaceAll('![', '['));
    const local = targets.filter((target) => !/^(?:[a-z][\w+.-]*:(?!\d+$)|\/\/|#)/i.test(target));
    return local.flatMap((target) => ({ target: target.replace(/[#?].*|:\d+$/, ''), line: index + 1 }));
  });
}

/** Front matter that cannot be read counts as none; the problem is returned beside the document. */
export function readDoc(written: string, file: string): Parsed<Doc> {
  const text = unixLines(written);
  const { data, body, problems } = frontMatterOf(text, file);
  const head = text.slice(0, text.length - body.length);
  const prose = blank(head) + body.replace(FENCED, blank).replace(COMMENT, blank);
  const title = /^#+ +(.+)/m.exec(prose)?.[1] ?? '';
  return { value: { file, title, text, prose, links: linksIn(prose), care: careOf(data, head, prose) }, problems };
}
