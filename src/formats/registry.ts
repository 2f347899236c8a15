import type { Format } from './format.ts';
import { swarm } from './swarm/index.ts';

export const FORMATS: Format[] = [swarm];
