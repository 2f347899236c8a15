import { contractReader } from '../../src/formats/swarm/contract.ts';
import { swarm } from '../../src/formats/swarm/index.ts';
import { FileSource } from '../../src/store/file-source.ts';
import { Repo } from '../support/repo.ts';

/** In these tests ' stands for a backtick. */
export const md = (text: string) => text.replaceAll("'", '`');

export const contract = (text: string) => contractReader.read(md(text), 'TASK.md');

export function projectOf(files: Record<string, string>) {
  const texts = Object.entries({ 'CHARTER.md': 'Goal: g', ...files }).map(([file, text]) => [file, md(text)]);
  const source = new FileSource(new Repo().write(Object.fromEntries(texts)).dir);
  const project = swarm.read(source);
  return { ...project, tasks: project.threads.flatMap((thread) => thread.tasks), problems: source.problems };
}
