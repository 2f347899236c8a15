import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import type { Command } from 'commander';
import { describe, expect, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { buildProgram } from '../../src/cli/program.ts';
import { PAGES, ROOT, readPage } from './pages.ts';

const program = await buildProgram();

function leadsNowhere(page: string, link: string) {
  const [path, anchor] = link.split('#');
  const target = path ? relative(ROOT, resolve(ROOT, dirname(page), path)) : page;
  return !existsSync(join(ROOT, target)) || (anchor !== undefined && !readPage(target).anchors.includes(anchor));
}

/** The command and the options in a line such as "oversee graph --all" or "deliver --output PATH" that do not exist. */
function unknownWords(line: string) {
  const words = line.replace(/"[^"]*"|'[^']*'| -- .*| [|#>].*/g, '').split(/\s+/);
  const [first = '', second] = words[0] === 'oversee' ? words.slice(1) : words;
  const named = (parent: Command | undefined, name = '') => parent?.commands.find((each) => each.name() === name);
  const command = named(named(program, first), second) ?? named(program, first);
  if (!command) return words[0] === 'oversee' && /^[a-z]/.test(first) ? [first] : [];
  const known = ['--help', ...[...program.options, ...command.options].map((option) => option.long)];
  return words.filter((word) => word.startsWith('--') && !known.includes(word.split('=')[0]));
}

describe.each(PAGES)('%s', (page) => {
  const { links, spans, blocks } = readPage(page);
  const shell = blocks.filter(({ language }) => language === 'sh');
  const lines = [...spans, ...shell.flatMap(({ content }) => content.replaceAll('\\\n', '').split('\n'))];

  test('every relative link resolves', () => {
    expect(links.filter((link) => !link.startsWith('https:') && leadsNowhere(page, link))).toEqual([]);
  });

  test('every command, option and npm script exists', () => {
    expect(lines.filter((line) => unknownWords(line).length > 0)).toEqual([]);
    const scripts = lines.flatMap((line) => /npm run ([\w:-]+)/.exec(line.replace(/"[^"]*"/g, ''))?.[1] ?? []);
    expect(scripts.filter((name) => !(name in manifest.scripts))).toEqual([]);
  });

  test("every path in the project's own folders exists", () => {
    const paths = spans.filter((span) => /^(?:src|test|scripts|bench)\/[\w/.-]+\.(?:tsx?|mjs)$/.test(span));
    expect(paths.filter((path) => !existsSync(join(ROOT, path)))).toEqual([]);
  });
});

test('a wrong command, option or link is noticed', () => {
  const lines = ['oversee graf', 'oversee new task T1 --cheque x', 'sync --wet-run'];
  expect(lines.flatMap(unknownWords)).toEqual(['graf', '--cheque', '--wet-run']);
  expect(['docs/none.md', 'docs/hive.md#none'].map((link) => leadsNowhere('README.md', link))).toEqual([true, true]);
});

test('the README lists every page', () => {
  expect(['README.md', ...readPage('README.md').links]).toEqual(expect.arrayContaining(PAGES));
});

test('every variable of its own that the program reads is in the manual', () => {
  const sources = readdirSync(join(ROOT, 'src'), { recursive: true, encoding: 'utf8' }).filter((file) =>
    /\.tsx?$/.test(file),
  );
  const read = sources.flatMap(
    (file) => readFileSync(join(ROOT, 'src', file), 'utf8').match(/(?<=env\.)OVERSEE_\w+/g) ?? [],
  );
  expect(read).toContain('OVERSEE_HOME');
  expect(read.filter((name) => !PAGES.some((page) => readPage(page).text.includes(name)))).toEqual([]);
});
