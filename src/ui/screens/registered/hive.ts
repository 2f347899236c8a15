import type { Screens } from '../registry.ts';

export const HIVE_SCREENS: Screens = {
  graph: {
    load: () => import('../graph/graph.tsx'),
    key: { names: ['D'], help: 'the dependency graph: what blocks what' },
  },
};
