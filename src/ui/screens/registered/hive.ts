import { KEYS } from '../../keymap.ts';
import type { Screens } from '../registry.ts';

export const HIVE_SCREENS: Screens = {
  graph: {
    load: () => import('../graph/graph.tsx'),
    key: KEYS.graph,
  },
};
