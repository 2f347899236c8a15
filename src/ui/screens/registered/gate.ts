import type { Screens } from '../registry.ts';

export const GATE_SCREENS: Screens = {};
