/** New text in the line endings that a file already has. */
export function inLineEndingsOf(file: string, text: string): string {
  return /^[^\n]*\r\n/.test(file) ? text.replace(/\r?\n/g, '\r\n') : text;
}

/** Puts `replacement` in the place of `count` lines from the index `start`. Every other byte stays. */
export function spliceLines(text: string, start: number, count: number, replacement: string): string {
  const offsetAfter = (from: number, lines: number): number => {
    const ending = /\r\n?|\n/g;
    ending.lastIndex = from;
    for (let passed = 0; passed < lines; passed++) if (!ending.test(text)) return text.length;
    return ending.lastIndex;
  };
  const from = offsetAfter(0, start);
  const unended = from === text.length && /[^\r\n]$/.test(text.slice(-1)) && replacement !== '';
  return (
    text.slice(0, from) +
    inLineEndingsOf(text, (unended ? '\n' : '') + replacement) +
    text.slice(offsetAfter(from, count))
  );
}
