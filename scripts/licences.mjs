// The bundles carry other people's code, so the package carries their licences.
import { readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';

function noticeOf(folder) {
  const { name, version, license, author } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const files = readdirSync(folder).filter((file) => /^(?:licen[cs]e|copying|notice)/i.test(file));
  const texts = files.map((file) => readFileSync(join(folder, file), 'utf8').trim());
  const credit = author ? `, by ${author.name ?? author}` : '';
  return [`${name} ${version} (${license})${credit}`, ...texts].join('\n\n');
}

/** `inputs` are the paths of the bundled files. */
export function licencesOf(root, inputs) {
  const folders = inputs.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []);
  const notices = [...new Set(folders)].map((folder) => noticeOf(resolve(root, folder))).sort();
  return `${notices.join(`\n\n${'-'.repeat(80)}\n\n`)}\n`;
}
