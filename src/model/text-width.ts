import type StringWidth from 'string-width';
import { once } from './memo.ts';

// Its tables take longer to set up than a whole command, so it is loaded only for text that needs it.
const stringWidth = once((): typeof StringWidth => require('string-width').default);

// ASCII, and the arrows, bars and dashes that the screens draw. Measuring by grapheme is far slower.
const ONE_COLUMN_EACH = /^[ -~·›‹…—–−↑↓←→✓✗•○●\u2500-\u259f]*$/;

/** In terminal columns. */
export function textWidth(text: string): number {
  return ONE_COLUMN_EACH.test(text) ? text.length : stringWidth()(text);
}
