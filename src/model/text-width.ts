import stringWidth from 'string-width';

// ASCII, and the arrows, bars and dashes that the screens draw. Measuring by grapheme is far slower.
const ONE_COLUMN_EACH = /^[ -~·›‹…—–−↑↓←→✓✗•○●\u2500-\u259f]*$/;

/** In terminal columns. */
export function textWidth(text: string): number {
  return ONE_COLUMN_EACH.test(text) ? text.length : stringWidth(text);
}
