// What an agent client says of its own run, in the formats of `claude -p --output-format json` and `codex exec --json`.
import * as z from 'zod/mini';
import type { Amounts } from '../../../model/amounts.ts';
import { unique } from '../../../model/collections.ts';

export interface Report {
  cost: Amounts;
  /** The client's own id for the run. */
  session: string | null;
  error: string | null;
  /** It stopped at the spending limit that it was given. */
  capped: boolean;
  /** Tools that its permission checks refused. */
  denied: string[];
  lastWords: string;
}

const figure = z.catch(z.number().check(z.minimum(0)), 0);
const words = z.catch(z.string(), '');
const usage = z.object({
  input_tokens: figure,
  output_tokens: figure,
  // Claude counts these beside its input. Codex's `cached_input_tokens` are part of its input.
  cache_creation_input_tokens: figure,
  cache_read_input_tokens: figure,
});

const messageSchema = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('result'),
    subtype: words,
    is_error: z.catch(z.boolean(), false),
    result: words,
    errors: z.catch(z.array(z.string()), []),
    session_id: words,
    total_cost_usd: figure,
    usage: z.optional(usage),
    permission_denials: z.catch(z.array(z.object({ tool_name: words })), []),
  }),
  z.object({ type: z.literal('thread.started'), thread_id: words }),
  z.object({ type: z.literal('turn.completed'), usage: z.optional(usage) }),
  z.object({ type: z.literal('turn.failed'), error: z.object({ message: words }) }),
  z.object({ type: z.literal('item.completed'), item: z.object({ type: words, text: words }) }),
]);

const TOOL_ITEMS = ['command_execution', 'file_change', 'mcp_tool_call', 'web_search'];

function jsonIn(text: string): unknown[] {
  try {
    // With --verbose, Claude prints a list of messages.
    return [JSON.parse(text)].flat();
  } catch {
    return [];
  }
}

const tokensOf = (counts: z.infer<typeof usage> | undefined): number =>
  Object.values(counts ?? {}).reduce((a, b) => a + b, 0);

export function reportIn(output: string): Report {
  const whole = jsonIn(output);
  const values =
    whole.length > 0
      ? whole
      : output
          .split('\n')
          .filter((line) => /^[{[]/.test(line))
          .flatMap(jsonIn);
  const report: Report = { cost: {}, session: null, error: null, capped: false, denied: [], lastWords: '' };
  const { cost } = report;
  for (const message of values.flatMap((value) => messageSchema.safeParse(value).data ?? [])) {
    if (message.type === 'result') {
      Object.assign(cost, { usd: message.total_cost_usd, tokens: tokensOf(message.usage) });
      report.session = message.session_id || null;
      report.capped = message.subtype === 'error_max_budget_usd';
      report.error = message.is_error ? message.errors.join('; ') || message.result || message.subtype : null;
      report.denied = unique(message.permission_denials.map((denial) => denial.tool_name));
      report.lastWords = message.result;
    } else if (message.type === 'thread.started') report.session = message.thread_id || null;
    else if (message.type === 'turn.completed') cost.tokens = tokensOf(message.usage);
    else if (message.type === 'turn.failed') report.error = message.error.message;
    else if (message.item.type === 'agent_message') report.lastWords = message.item.text;
    else if (TOOL_ITEMS.includes(message.item.type)) cost.tool_calls = (cost.tool_calls ?? 0) + 1;
  }
  return report;
}
