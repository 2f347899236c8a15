import { type CodeSpan, codeSpans } from '../markdown/inline.ts';

const PROGRAM =
  /^(?:[A-Z_]+=\S* +)*(?:python[\d.]*|pytest|uvx?|poetry|pip3?|tox|nox|ruff|mypy|node|np[mx]|pnpm|yarn|bunx?|deno|tsc|vitest|jest|eslint|(?:ba|z|da)?sh|make|just|cmake|ctest|cargo|go|mvn|gradle|java|dotnet|ruby|bundle|rake|rspec|perl|php|Rscript|julia|swift|mix|git|grep|rg|diff|cmp|test|cat|ls|wc|awk|sed|jq|find|head|tail|curl|docker|cd|echo|printf|sleep|exit|env|timeout|sha256sum|true|false|\[\[?|!)(?:\s|$)/;
const SCRIPT = /^\.{1,2}\/\S+|^\S+\.(?:sh|bash)(?:\s|$)|^\S+ .*(?<= )--?[a-z]|^(?:\S+\/)?bin\/\S/;
const DOCUMENT = /^\S+\.(?:md|txt|csv|tsv|json|ya?ml|html|pdf|png|svg|ipynb|log)$/i;
const TOLD_TO_RUN = /(?:\b(?:re-?)?run(?:s|ning)?|\bexecute|运行|执行|跑)\s*[:：]?\s*$/i;
const NAMES_OUTPUT =
  /(?:\b(?:prints?|outputs?|shows?|says|returns?|reports?|contains?|is|are|with|mentions?|documents?)|输出|打印|显示|包含)\s*[:：]?\s*$/i;

export function looksLikeCommand(text: string): boolean {
  return PROGRAM.test(text) || SCRIPT.test(text);
}

/** A fenced block as a script. Where it shows a session, only the lines after a prompt are commands. */
export function scriptOf(code: string): string {
  const prompted = code.split('\n').filter((line) => line.startsWith('$ '));
  return (prompted.length > 0 ? prompted.map((line) => line.slice(2)).join('\n') : code).trim();
}

/**
 * The code spans that are commands rather than file names or expected output.
 * `introduced` means that a label such as "how to verify" stands just before the text.
 */
export function commandSpans(text: string, introduced: boolean): CodeSpan[] {
  return codeSpans(text)
    .map((span) => ({ ...span, code: span.code.replace(/^\$ /, '') }))
    .filter(({ code, index }) => {
      const before = text.slice(Math.max(0, index - 40), index);
      if (DOCUMENT.test(code)) return false;
      if ((introduced && before.trim() === '') || TOLD_TO_RUN.test(before)) return true;
      return looksLikeCommand(code) && !NAMES_OUTPUT.test(before);
    });
}

/** A field that lists commands, with or without backticks. */
export function commandList(values: string[]): string[] {
  return values.flatMap((value) => {
    const fenced = /^```\n([\s\S]*)\n```$/.exec(value)?.[1];
    if (fenced !== undefined) return [scriptOf(fenced)];
    return value.includes('`') ? commandSpans(value, true).map((span) => span.code) : [value];
  });
}

const EXIT_CODE =
  /(?:\bexit(?:s|ed|ing)?(?:[ _-]?(?:with|code|status|of|is|was))*|\breturn[ _]?code|\brc|退出码均?为?|返回码为?)\s*[:：=]?\s*`?(\d{1,3}(?![\d.]\d)|non-?zero|非零)|(non-?zero) exit/gi;

export function exitIn(text: string): number | 'non-zero' | null {
  const [, code, nonZero] = [...text.matchAll(EXIT_CODE)][0] ?? [];
  if (!code && !nonZero) return null;
  return /^\d/.test(code ?? '') ? Number(code) : 'non-zero';
}
