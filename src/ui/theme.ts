import { resolve } from 'node:path';
import * as z from 'zod/mini';
import english from 'zod/v4/locales/en.js';
import ascii from '../../themes/ascii.json' with { type: 'json' };
import dark from '../../themes/dark.json' with { type: 'json' };
import highContrast from '../../themes/high-contrast.json' with { type: 'json' };
import light from '../../themes/light.json' with { type: 'json' };
import terminal from '../../themes/terminal.json' with { type: 'json' };
import { Refusal } from '../model/refusal.ts';
import { readText } from '../system/files.ts';
import { homePath } from '../system/home.ts';
import { TONES } from './text/line.ts';

const BUILT_IN: Record<string, unknown> = { terminal, dark, light, 'high-contrast': highContrast, ascii };

const COLOR = /^(?:#[0-9a-fA-F]{6}|(?:black|red|green|yellow|blue|magenta|cyan|white)(?:Bright)?)$/;
const color = z.optional(z.string().check(z.regex(COLOR, 'expected a name such as "cyan", or "#rrggbb"')));
const flag = z.optional(z.boolean());
const styleSchema = z.strictObject({
  color,
  background: color,
  bold: flag,
  dim: flag,
  italic: flag,
  underline: flag,
  inverse: flag,
});
const themeSchema = z.strictObject({
  description: z.optional(z.string()),
  tones: z.partialRecord(z.enum(TONES), styleSchema),
  /** Replaces one drawn mark with another of the same width. */
  glyphs: z.optional(z.record(z.string(), z.string().check(z.regex(/^[^\p{C}]$/u, 'expected one character')))),
});

export type Style = z.infer<typeof styleSchema>;

export interface Theme extends z.infer<typeof themeSchema> {
  /** The locale is not UTF-8, so nothing else may be written. */
  asciiOnly: boolean;
}

function themeData(name: string): unknown {
  const text = Object.hasOwn(BUILT_IN, name)
    ? null
    : (readText(homePath('config', 'themes', `${name}.json`)) ?? readText(resolve(name)));
  if (text === null && !Object.hasOwn(BUILT_IN, name)) {
    throw new Refusal(
      `There is no theme "${name}".`,
      `Choose ${Object.keys(BUILT_IN).join(', ')}, or give the path of a theme file.`,
    );
  }
  try {
    return text === null ? BUILT_IN[name] : JSON.parse(text);
  } catch (error) {
    throw new Refusal(`The theme ${name} is not JSON: ${(error as Error).message}.`, 'Correct the file.');
  }
}

/** Tones that a theme leaves out are the default theme's. */
export function loadTheme(name?: string, env = process.env): Theme {
  const chosen = name || env.OVERSEE_THEME || 'terminal';
  const parsed = themeSchema.safeParse(themeData(chosen), { error: english().localeError });
  if (!parsed.success) {
    const faults = parsed.error.issues.map(({ path, message }) => `${path.join('.')}: ${message}`);
    throw new Refusal(`The theme ${chosen} is not valid. ${faults.join('; ')}.`, 'The files in themes/ show the form.');
  }
  const locale = env.LC_ALL || env.LC_CTYPE || env.LANG;
  const asciiOnly = Boolean(locale) && !/utf-?8/i.test(locale ?? '');
  const tones = { ...terminal.tones, ...parsed.data.tones };
  return {
    tones: env.NO_COLOR ? withoutColor(tones) : tones,
    glyphs: asciiOnly ? ascii.glyphs : parsed.data.glyphs,
    asciiOnly,
  };
}

function withoutColor(tones: Theme['tones']): Theme['tones'] {
  const plain = Object.entries(tones).map(([tone, { color, background, ...rest }]) => [tone, rest]);
  return { ...Object.fromEntries(plain), selected: { inverse: true, bold: true }, bad: { bold: true } };
}
