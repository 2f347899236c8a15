import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { TONES } from '../../src/ui/text/line.ts';
import { loadTheme } from '../../src/ui/theme.ts';
import { tempDir } from '../support/repo.ts';

function themeFile(text: string) {
  const path = join(tempDir(), 'mine.json');
  writeFileSync(path, text);
  return path;
}

test.each(readdirSync('themes'))('%s is valid, and is built in under its name', (file) => {
  expect(loadTheme(file.replace('.json', ''))).toEqual(loadTheme(join('themes', file)));
  expect(Object.keys(loadTheme(join('themes', file)).tones).sort()).toEqual([...TONES].sort());
});

test("a user's file needs only the tones that it changes", () => {
  const { tones } = loadTheme(themeFile('\ufeff{"tones": {"bad": {"color": "#ff0000"}}}'));
  expect(tones).toEqual({ ...loadTheme('terminal').tones, bad: { color: '#ff0000' } });
});

test('a bad theme is refused with its cause', () => {
  expect(() => loadTheme(themeFile('{"tones": {"bad": {"color": "blood"}}}'))).toThrow(
    /tones\.bad\.color: expected a name/,
  );
  expect(() => loadTheme(themeFile('{'))).toThrow(/not JSON/);
  expect(() => loadTheme('sepia')).toThrow(/no theme "sepia"/);
});
