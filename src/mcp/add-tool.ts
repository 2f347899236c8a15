import type { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import * as z from 'zod/mini';
import { type Command, field, someText } from '../actions/command.ts';
import { explainError } from '../actions/explain-error.ts';
import { safeJson } from '../model/clean-text.ts';
import { saveCaches } from '../store/cache.ts';

export interface McpOptions {
  cwd: string;
  /** Who acts where a call gives no `as`. */
  agent: string | null;
}

const actor = { as: field('who is acting', z.optional(someText())) };

function resultOf(value: Record<string, unknown>): CallToolResult {
  return { content: [{ type: 'text', text: safeJson(value) }], structuredContent: value };
}

export function addTool(server: McpServer, name: string, command: Command, options: McpOptions): void {
  const definition = {
    description: command.summary,
    inputSchema: z.strictObject({ ...command.input.shape, ...actor }),
    annotations: { readOnlyHint: !command.writes, destructiveHint: false },
  };
  server.registerTool(name.replaceAll(' ', '_'), definition, async ({ as, ...input }, call) => {
    const progressToken = call._meta?.progressToken;
    let steps = 0;
    const progress = (message: string): void => {
      if (progressToken === undefined) return;
      const params = { progressToken, progress: ++steps, message };
      // A client that has left no longer needs to know.
      call.sendNotification({ method: 'notifications/progress', params }).catch(() => {});
    };
    try {
      const agent = (as as string | undefined) ?? options.agent;
      const answer = await command.run(input, { cwd: options.cwd, agent, progress, signal: call.signal });
      // A spend past its cap is no error: it was recorded, and a client that tried again would record it twice.
      return resultOf({ ...answer.json(), exit: answer.exit ?? 0 });
    } catch (error) {
      const { message, hint, exit } = explainError(error);
      return { ...resultOf({ error: message, hint, exit }), isError: true };
    } finally {
      setImmediate(saveCaches);
    }
  });
}
