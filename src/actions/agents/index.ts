import type { Commands } from '../command.ts';

export const AGENT_COMMANDS: Commands = {};
