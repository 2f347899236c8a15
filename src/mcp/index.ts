// The same commands as on the command line, as MCP tools. Gates are not commands, so none can be reached from here.
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import * as z from 'zod/mini';
import english from 'zod/v4/locales/en.js';
import manifest from '../../package.json' with { type: 'json' };
import { COMMANDS } from '../actions/registry.ts';
import { addTool, type McpOptions } from './add-tool.ts';

const INSTRUCTIONS =
  'Start with `brief` for a task that you were given, or `ready` to find one. Each answer carries `exit`: ' +
  '0 yes, 1 no, 2 bad input, 3 stop and wait for the overseer. Only the overseer approves and accepts, at a terminal.';

/** Serves on standard input and output until the client leaves. */
export async function serveMcp(options: McpOptions): Promise<void> {
  z.config(english());
  const server = new McpServer({ name: 'oversee', version: manifest.version }, { instructions: INSTRUCTIONS });
  for (const [name, load] of Object.entries(COMMANDS)) {
    const command = (await load()).default;
    if (!command.localOnly) addTool(server, name, command, options);
  }
  await server.connect(new StdioServerTransport());
}
