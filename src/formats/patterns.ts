// Long regular expressions are put together from named parts.

/** A template whose holes are other expressions. Each hole is a group of its own, and its flags are dropped. */
export function pattern(flags: string): (text: TemplateStringsArray, ...parts: RegExp[]) => RegExp {
  return (text, ...parts) => new RegExp(String.raw(text, ...parts.map((part) => `(?:${part.source})`)), flags);
}

/** Matches where any of the parts does, in any letter case. */
export function anyOf(...parts: RegExp[]): RegExp {
  return new RegExp(parts.map((part) => part.source).join('|'), 'i');
}

/** Strips the characters that `mark` matches from the end. `/[...]+$/` would take quadratic time. */
export function trimEndOf(text: string, mark: RegExp): string {
  let end = text.length;
  while (end > 0 && mark.test(text.charAt(end - 1))) end--;
  return text.slice(0, end);
}
