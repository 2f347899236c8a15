import type { Screens } from '../registry.ts';

export const HIVE_SCREENS: Screens = {};
