import { readFileSync } from 'node:fs';
import { Repo } from '../support/repo.ts';
import { commitAt } from './support.ts';

const MARK = / «(\??)([a-z-]+)(\*?)»/g;

/**
 * Builds a repo from projects/NAME.txt, where "@@@ time" starts a commit and "=== path" a file.
 * «kind» marks a break on its line, «kind*» one anywhere in its file, «?kind» one that may be reported there.
 */
export function writtenProject(name: string) {
  const repo = new Repo();
  repo.git('init', '-q');
  const marks = [];
  const source = readFileSync(new URL(`projects/${name}.txt`, import.meta.url), 'utf8');
  for (const commit of source.split(/^@@@ /m).slice(1)) {
    const [time, ...parts] = commit.split(/^=== /m);
    const files = {};
    for (const part of parts) {
      const [file, ...lines] = part.split('\n');
      files[file] = lines.join('\n').replace(MARK, '');
      for (const [index, text] of lines.entries()) {
        for (const [, optional, kind, anywhere] of text.matchAll(MARK)) {
          marks.push({ kind, file, line: anywhere ? null : index + 1, optional: optional !== '' });
        }
      }
    }
    commitAt(repo, time.trim(), 'Work', files);
  }
  return { repo, marks };
}

const answers = (finding, mark) =>
  finding.kind === mark.kind &&
  [finding, ...finding.also].some(({ file, line }) => file === mark.file && (mark.line ?? line) === line);

export function score(findings, marks) {
  const missed = marks.filter((mark) => !mark.optional && !findings.some((finding) => answers(finding, mark)));
  const unfounded = findings.filter((finding) => !marks.some((mark) => answers(finding, mark)));
  return {
    missed: missed.map(({ kind, file, line }) => `${kind} ${file}:${line}`),
    unfounded: unfounded.map(({ kind, file, line, detail }) => `${kind} ${file}:${line} ${detail}`),
  };
}
