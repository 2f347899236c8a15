import type { Screens } from '../registry.ts';

export const AGENTS_SCREENS: Screens = {};
