import type { Format } from '../format.ts';
import { fileNamed, isRecord } from './layout.ts';
import { readProject } from './read-project.ts';
import { restate } from './restate.ts';

export const swarm: Format = {
  name: 'swarm',
  detect: (source) => fileNamed(source, '', 'CHARTER.md') !== null,
  read: readProject,
  isRecord,
  restate,
};
