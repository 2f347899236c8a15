import type { Format } from './format.ts';
import { hive } from './hive/index.ts';
import { swarm } from './swarm/index.ts';

export const FORMATS: Format[] = [swarm, hive];
