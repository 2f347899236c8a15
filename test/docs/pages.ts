import { readdirSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import MarkdownIt from 'markdown-it';

export const ROOT = resolve(import.meta.dirname, '../..');

export const PAGES = [
  'README.md',
  ...readdirSync(resolve(ROOT, 'docs')).flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : [])),
];

/** As GitHub makes it. */
const anchorOf = (heading: string) =>
  heading
    .toLowerCase()
    .replace(/[^\p{L}\p{N} _-]/gu, '')
    .replaceAll(' ', '-');

export function readPage(page: string) {
  const text = readFileSync(resolve(ROOT, page), 'utf8');
  const tokens = new MarkdownIt().parse(text, {});
  const inline = tokens.flatMap((token) => token.children ?? []);
  return {
    text,
    blocks: tokens.filter(({ type }) => type === 'fence').map(({ info, content }) => ({ language: info, content })),
    spans: inline.filter(({ type }) => type === 'code_inline').map(({ content }) => content),
    links: inline.flatMap((token) => token.attrGet('href') ?? token.attrGet('src') ?? []).map(String),
    anchors: tokens.flatMap(({ type }, index) => (type === 'heading_open' ? anchorOf(tokens[index + 1].content) : [])),
  };
}

export const blocksOf = (page: string, language: string) =>
  readPage(page).blocks.flatMap((block) => (block.language === language ? block.content : []));
