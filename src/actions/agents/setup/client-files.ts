// Each edit leaves a file alone where it has what is needed, and otherwise only adds to it.
import { parse as parseToml } from 'smol-toml';
import type { FileEdit } from '../../../formats/format.ts';
import { inLineEndingsOf } from '../../../formats/markdown/edit.ts';
import { Refusal } from '../../../model/refusal.ts';
import { INSTRUCTIONS, INSTRUCTIONS_HEADING, SKILLS } from './guidance.ts';

export const created = (file: string, text: string): FileEdit => ({ file, apply: (present) => present || text });

export function appended(present: string, text: string): string {
  const gap = present === '' ? '' : present.endsWith('\n') ? '\n' : '\n\n';
  return present + inLineEndingsOf(present, gap + text);
}

const SERVER = { command: 'oversee', args: ['mcp'] };

function parsed<Value>(file: string, parse: () => Value): Value {
  try {
    return parse();
  } catch (error) {
    throw new Refusal(
      `${file} cannot take the MCP entry: ${(error as Error).message.split('\n')[0]}`,
      'Add it by hand.',
    );
  }
}

/** Inserted as text, so that the rest of the file keeps its layout. */
function withClaudeServer(present: string): string {
  if (present.trim() === '') return `${JSON.stringify({ mcpServers: { oversee: SERVER } }, null, 2)}\n`;
  const serversIn = (text: string): object | undefined => parsed('.mcp.json', () => JSON.parse(text).mcpServers);
  const servers = serversIn(present);
  if (servers && Object.hasOwn(servers, 'oversee')) return present;
  const entry = `"oversee": ${JSON.stringify(SERVER)}`;
  const [opening, added] = servers
    ? [/("mcpServers"\s*:\s*\{)(\s*)(\}?)/, entry]
    : [/(\{)(\s*)(\}?)/, `"mcpServers": { ${entry} }`];
  const edited = present.replace(
    opening,
    (_, brace, space, end) => `${brace}${space}${added}${end ? '' : ','}${space}${end}`,
  );
  if (Object.hasOwn(serversIn(edited) ?? {}, 'oversee')) return edited;
  throw new Refusal('.mcp.json cannot take the MCP entry: it has no object "mcpServers".', 'Add it by hand.');
}

function withCodexServer(present: string): string {
  const serversIn = (text: string): unknown => parsed('.codex/config.toml', () => parseToml(text).mcp_servers);
  if (Object.hasOwn(serversIn(present) ?? {}, 'oversee')) return present;
  const edited = appended(present, '[mcp_servers.oversee]\ncommand = "oversee"\nargs = ["mcp"]\n');
  serversIn(edited);
  return edited;
}

const skillsIn = (folder: string): FileEdit[] =>
  SKILLS.map(([name, text]) => created(`${folder}/${name}/SKILL.md`, text));

export const CLIENT_FILES: FileEdit[] = [
  { file: 'AGENTS.md', apply: (text) => (text.includes(INSTRUCTIONS_HEADING) ? text : appended(text, INSTRUCTIONS)) },
  {
    file: 'CLAUDE.md',
    // It may be a link to AGENTS.md.
    apply: (text) =>
      /@(?:\.\/)?AGENTS\.md/.test(text) || text.includes(INSTRUCTIONS_HEADING) ? text : appended(text, '@AGENTS.md\n'),
  },
  ...skillsIn('.claude/skills'),
  ...skillsIn('.agents/skills'),
  { file: '.mcp.json', apply: withClaudeServer },
  { file: '.codex/config.toml', apply: withCodexServer },
];
