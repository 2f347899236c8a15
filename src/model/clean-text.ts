// Controls, bidirectional overrides, and characters that take no room. Joiners stay: emoji and some scripts need them.
const HIDDEN = /(?![\n\t\u200c\u200d])[\p{Cc}\p{Cf}\p{Zl}\p{Zp}\p{Cs}]/gu;
// biome-ignore lint/suspicious/noControlCharactersInRegex: escape sequences are what it removes
const SEQUENCE = /(?:\u001b\[|\u009b)[0-?]*[ -/]*[@-~]|\u001b[\]P^_X][^\u0007\u001b\n]*(?:\u0007|\u001b\\)/g;

/** Outside text made safe for a terminal. Every view passes project text and check output through here. */
export function cleanText(text: string): string {
  if (/^[ -~\n]*$/.test(text)) return text;
  return text.replace(SEQUENCE, '').replace(/\r\n?/g, '\n').replace(HIDDEN, '').replaceAll('\t', '  ');
}

/** For a command about to be approved: nothing is dropped, and whatever would be invisible is spelled out. */
export function revealText(text: string): string {
  return text.replace(
    /(?![\n ])[\p{Cc}\p{Cf}\p{Z}\p{Cs}\p{Default_Ignorable_Code_Point}]/gu,
    (hidden) => `<U+${(hidden.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0')}>`,
  );
}

/** JSON that prints safely and parses back to the same value. */
export function safeJson(value: unknown, indent?: number): string {
  return JSON.stringify(value, null, indent).replace(HIDDEN, jsonEscape);
}

export function jsonEscape(text: string): string {
  return text
    .split('')
    .map((unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)
    .join('');
}
