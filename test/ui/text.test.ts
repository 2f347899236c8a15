import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cleanText, revealText } from '../../src/model/clean-text.ts';
import { clip, line, widthOf } from '../../src/ui/text/line.ts';
import { markdownLines } from '../../src/ui/text/markdown.ts';
import { table } from '../../src/ui/text/table.ts';
import { commandLines, wrap } from '../../src/ui/text/wrap.ts';

const RUNS = { seed: 7, numRuns: 300 };
const pieces = [
  'a',
  'word',
  ' ',
  '  ',
  '修',
  '复。',
  '🙂',
  'é',
  'e\u0301',
  '\t',
  '\n',
  '\r',
  '\x1b[31m',
  '\u202e',
  '`',
  '*',
  '- ',
  '|',
  '#',
];
const text = fc.array(fc.constantFrom(...pieces), { maxLength: 60 }).map((parts) => parts.join(''));
const width = fc.integer({ min: 6, max: 40 });
const plain = (spans) => spans.map((span) => span.text).join('');

test('wrapping loses nothing but spaces, and no line is too wide', () => {
  const holds = (source, room) => {
    const lines = wrap(line(source), room);
    expect(Math.max(...lines.map(widthOf))).toBeLessThanOrEqual(room);
    expect(lines.map(plain).join('').replaceAll(' ', '')).toBe(plain(line(source)).replaceAll(' ', ''));
  };
  fc.assert(fc.property(text, width, holds), RUNS);
});

test('clipped lines and table rows fit', () => {
  const holds = (a, b, room) => {
    expect(widthOf(clip(line(a, b), room))).toBeLessThanOrEqual(room);
    for (const row of table(
      [
        [a, b],
        [b, a],
      ],
      [{ min: 2 }, { drop: 1 }],
      room,
    ))
      expect(widthOf(row)).toBeLessThanOrEqual(room);
  };
  fc.assert(fc.property(text, text, width, holds), RUNS);
});

test('a command is shown to the letter at any width', () => {
  const holds = (command, room) => {
    const shown = commandLines(command, room).map(([lead, rest]) => (lead.text === '$ ' ? '\n' : '') + rest.text);
    expect(shown.join('').slice(1)).toBe(revealText(command));
  };
  fc.assert(fc.property(text, width, holds), RUNS);
});

test('no control or override survives cleaning or Markdown, even as a character reference', () => {
  const hidden = /(?!\n)[\p{Cc}\u202a-\u202e\u2066-\u2069]/u;
  fc.assert(
    fc.property(fc.string({ unit: 'binary' }), (source) => !hidden.test(cleanText(source))),
    RUNS,
  );
  fc.assert(
    fc.property(text, (source) => !hidden.test(markdownLines(`${source}&#27;[2J&#8238;`, 30).map(plain).join(''))),
    RUNS,
  );
});

test('Markdown is rendered', () => {
  const source =
    '# Plan\n\n- [x] **done** `now`\n  - nested [link](a.md)\n\n> quoted\n\n| a | n |\n|---|---|\n| x | 10 |\n<!-- hidden -->';
  expect(
    markdownLines(source, 40)
      .map((each) => plain(each).trimEnd())
      .join('\n')
      .trim(),
  ).toBe('Plan\n● done now\n  • nested link\n\n│ quoted\n\na   n\n─  ──\nx  10');
});
