import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Repo } from './repo.ts';

/** The folder of sample projects, which is not part of this repository. Tests that need it are skipped without it. */
export const SAMPLES = process.env.OVERSEE_SAMPLES;

export const SWARM_SAMPLES = ['dedup-study', 'retrieval-zh'];

export function swarmSample(name: string) {
  const path = join(SAMPLES ?? '', 'swarm', name);
  return { repo: Repo.clone(`${path}.bundle`), truth: JSON.parse(readFileSync(`${path}.truth.json`, 'utf8')) };
}
