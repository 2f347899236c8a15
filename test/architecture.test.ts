import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { expect, test } from 'vitest';

/** Each layer may import those on earlier lines. */
const LAYERS = [['model'], ['formats', 'system'], ['store'], ['verify'], ['actions'], ['ui', 'mcp'], ['cli']];
const rankOf = (file: string) => LAYERS.findIndex((names) => names.includes(file.split('/')[0]));

const imports = readdirSync('src', { recursive: true, encoding: 'utf8' })
  .filter((file) => /\.tsx?$/.test(file))
  .flatMap((file) =>
    [
      ...readFileSync(`src/${file}`, 'utf8').matchAll(
        /^(?:import|export|\}) [^'\n]*?from '([^']+)'|\b(?:import|require)\('([^']+)'\)/gm,
      ),
    ].map(([, plain, late]) => {
      const name = plain ?? late;
      return {
        file,
        target: name.startsWith('.') ? posix.join(file, '..', name) : name,
        own: /^\..*\.tsx?$/.test(name),
      };
    }),
  );

test('imports point one way', () => {
  const own = imports.filter((each) => each.own);
  expect(own.length).toBeGreaterThan(1000);
  const upward = own.filter(
    ({ file, target }) => file.split('/')[0] !== target.split('/')[0] && rankOf(target) >= rankOf(file),
  );
  expect(upward).toEqual([]);
});

test('the model and the formats touch nothing outside themselves', () => {
  const io = imports.filter(
    ({ file, target }) => /^(model|formats)\//.test(file) && /^node:(?!(?:crypto|path|querystring|util)$)/.test(target),
  );
  expect(io).toEqual([]);
});

test('only the screen uses Ink and React, and only one file runs git', () => {
  expect(imports.filter(({ file, target }) => /^(ink|react)/.test(target) && !file.startsWith('ui/'))).toEqual([]);
  expect(imports.filter(({ target }) => target === 'simple-git').map(({ file }) => file)).toEqual(['system/git.ts']);
});
