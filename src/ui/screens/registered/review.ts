import type { Screens } from '../registry.ts';

export const REVIEW_SCREENS: Screens = {};
