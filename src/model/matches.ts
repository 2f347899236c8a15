/** Every match of a global expression. `matchAll` copies the expression first, which costs more than most searches. */
export function matchesIn(text: string, global: RegExp): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  global.lastIndex = 0;
  for (let match = global.exec(text); match; match = global.exec(text)) {
    matches.push(match);
    if (match[0] === '') global.lastIndex++;
  }
  return matches;
}
