// The parsing libraries, each evaluated on first use: a run that is answered from the cache needs none of them.
// Readers are synchronous, so this is `require`, which the bundler keeps lazy, rather than `import()`.
import type * as Chrono from 'chrono-node/en';
import type GrayMatter from 'gray-matter';
import type * as Yaml from 'js-yaml';
import type MarkdownIt from 'markdown-it';

import { once } from '../model/memo.ts';

export const chrono = once((): typeof Chrono => require('chrono-node/en'));
export const grayMatter = once((): typeof GrayMatter => require('gray-matter'));
export const jsYaml = once((): typeof Yaml => require('js-yaml'));
export const markdownIt = once((): typeof MarkdownIt => require('markdown-it'));
