// The command line of each agent client. Their permission checks and sandboxes stay on.
import { realpathSync, statSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { findProgram } from '../../../system/detached.ts';
import { shellWord } from '../../../system/processes.ts';

export interface Assignment {
  role: 'planner' | 'worker' | 'arbiter';
  task: string | null;
  /** The name that it acts under. */
  name: string;
  prompt: string;
  cwd: string;
  /** Folders outside `cwd` that it has to write in. A worker's first is its thread's. */
  folders: string[];
  /** The approved commands of its task. */
  commands: string[];
  usdLeft: number;
}

export interface Client {
  name: string;
  commandFor(assignment: Assignment): string[];
  /** It takes its prompt on standard input. */
  readsPrompt: boolean;
}

/** How to run this same oversee. */
export const ownCommand = (): string[] => [process.execPath, realpathSync(process.argv[1] ?? '')];

const LOOKING = ['status', 'show', 'search', 'brief', 'log'];
const TIDYING = ['doctor', 'sync', 'memory', 'recheck', 'supersede'];
/** Not `launch`: it runs any program, so allowing it would allow everything. */
const TOOLS: Record<Assignment['role'], string[]> = {
  planner: [...LOOKING, 'ready', 'graph', ...TIDYING, 'new thread', 'new task'],
  worker: [...LOOKING, 'claim', 'release', 'may', 'spend', 'checkpoint', 'escalate', 'block', 'deliver'],
  arbiter: [...LOOKING, 'arbitrate'],
};

function claudeArguments({ role, prompt, folders, commands, usdLeft }: Assignment): string[] {
  const prefixes = [
    ...TOOLS[role].map((tool) => `oversee ${tool}`),
    ...(role === 'worker' ? ['status', 'diff', 'add', 'commit'].map((verb) => `git ${verb}`) : []),
  ];
  // In a rule these marks would end it early or widen it.
  const exact = commands.filter((command) => !/[()*,\n]/.test(command));
  return [
    ...['-p', prompt, '--output-format', 'json'],
    ...(role === 'arbiter' ? [] : ['--permission-mode', 'acceptEdits']),
    ...(Number.isFinite(usdLeft) && usdLeft > 0 ? ['--max-budget-usd', String(usdLeft)] : []),
    ...(role === 'worker' && folders[0] ? ['--add-dir', folders[0]] : []),
    '--allowedTools',
    ...prefixes.map((prefix) => `Bash(${prefix}:*)`),
    ...exact.map((command) => `Bash(${command})`),
    ...TOOLS[role].map((tool) => `mcp__oversee__${tool.replace(' ', '_')}`),
  ];
}

/** Its sandbox may keep git's own folder read-only, so it also gets the record's tools as an MCP server, which runs outside. */
function codexArguments({ role, name, prompt, cwd, folders }: Assignment, extra: string[]): string[] {
  const [command, ...own] = ownCommand();
  const server = {
    command,
    args: [...own, '-C', cwd, '--as', name, 'mcp'],
    env_vars: ['OVERSEE_HOME', 'OVERSEE_TRUST', 'XDG_CONFIG_HOME', 'XDG_STATE_HOME', 'XDG_CACHE_HOME'],
    enabled_tools: TOOLS[role].map((tool) => tool.replace(' ', '_')),
    default_tools_approval_mode: 'approve',
  };
  const ownSandbox = extra.some((word) => /^(?:-s$|--sandbox)/.test(word));
  return [
    ...['exec', '--json'],
    ...(ownSandbox ? [] : ['--sandbox', role === 'arbiter' ? 'read-only' : 'workspace-write']),
    ...folders.flatMap((folder) => ['--add-dir', folder]),
    ...Object.entries(server).flatMap(([key, value]) => ['-c', `mcp_servers.oversee.${key}=${JSON.stringify(value)}`]),
    ...extra,
    prompt,
  ];
}

/** "./agent.sh" and "node agent.js" mean the file where the user stands, not its copy on the task's branch. */
function anchored(line: string, cwd: string): string {
  const isFile = (word: string): boolean => statSync(resolve(cwd, word), { throwIfNoEntry: false })?.isFile() === true;
  const anchor = (word = ''): string => (/[./]/.test(word) && isFile(word) ? shellWord(resolve(cwd, word)) : word);
  return line.replace(
    /^([\w./-]+)(?=\s|$)(?:( +)([\w./-]+)(?=\s|$))?/,
    (_, first, gap = '', second) => anchor(first) + gap + anchor(second),
  );
}

/** `agent` is claude, codex, or a line of shell. */
export function clientFor(agent: string, extra: string[], cwd: string): Client {
  const name = /\s/.test(agent) ? '' : basename(agent);
  if (name !== 'claude' && name !== 'codex') {
    if (/^[\w./-]+$/.test(agent)) findProgram(agent, cwd);
    const line = [anchored(agent, cwd), ...extra.map(shellWord)].join(' ');
    return { name: 'agent', readsPrompt: true, commandFor: () => ['/bin/sh', '-c', line] };
  }
  const program = findProgram(agent, cwd);
  const argumentsFor = (job: Assignment): string[] =>
    name === 'claude' ? [...claudeArguments(job), ...extra] : codexArguments(job, extra);
  return { name, readsPrompt: false, commandFor: (job) => [program, ...argumentsFor(job)] };
}
