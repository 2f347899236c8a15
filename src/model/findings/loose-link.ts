import type { LooseLink } from '../declared.ts';
import { type Break, type Rule, topOf } from './finding.ts';

interface Holder {
  id: string;
  file: string;
  links: LooseLink[];
}

function breakOf({ id, file }: Holder, link: LooseLink, otherFile: string | undefined): Break {
  const { fault, other, key, line } = link;
  const lists = `${id} lists ${other} under ${key}`;
  if (fault === 'missing') {
    const fix = 'Correct the id, or drop the dependency.';
    return { kind: 'missing-dependency', file, line, task: id, detail: `${lists}, and nothing has that id.`, fix };
  }
  return {
    kind: 'one-sided-dependency',
    file,
    line,
    task: id,
    detail: `${lists}, but ${other} does not list it under blocked_by, so Hive would offer it too early.`,
    fix: `Add ${id} to ${other}'s blocked_by, or drop it. Here it counts either way.`,
    also: otherFile ? [topOf(otherFile)] : [],
  };
}

/** A dependency that names nothing, or that only one of its two sides states. */
export const looseLink: Rule = ({ overview: { project } }) => {
  const holders = project.threads.flatMap(({ id, specFile, declared, tasks }): Holder[] => [
    ...(declared && specFile ? [{ id, file: specFile, links: declared.looseLinks }] : []),
    ...tasks.flatMap((task) =>
      task.declared ? [{ id: task.id, file: task.file, links: task.declared.looseLinks }] : [],
    ),
  ]);
  const files = new Map(holders.map(({ id, file }) => [id, file]));
  return holders.flatMap((holder) => holder.links.map((link) => breakOf(holder, link, files.get(link.other))));
};
