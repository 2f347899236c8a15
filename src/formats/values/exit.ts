import { oneLine } from '../../model/words.ts';
import { anyOf, pattern } from '../patterns.ts';

const EXIT_WORDS = anyOf(
  /\bexit(?:s|ed|ing)?(?:[ _-]?(?:with|an?|code|status|of|is|was)){0,4}/,
  /\breturn[ _]?code|\brc|(?:退出|返回)码[均应]?[为是]?/,
);
const EXIT_VALUE = /\d{1,3}(?![\d%]|\.\d)|non-?zero|zero|非零/;
const EXIT_CODE = pattern('i')`${EXIT_WORDS} ?[:：=]? ?[\x60*]{0,2}(${EXIT_VALUE})|(?<!\bno )(non-?zero) exit`;

export function exitIn(text: string): number | 'non-zero' | null {
  const match = EXIT_CODE.exec(oneLine(text));
  const code = match?.[1] ?? match?.[2];
  if (code === undefined) return null;
  return /^(?:non|非)/i.test(code) ? 'non-zero' : Number(code) || 0;
}
