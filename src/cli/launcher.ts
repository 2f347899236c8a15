// The package's bin. It runs a bundle through V8's code cache, which Node 20 does not do by itself.
import { existsSync, readFileSync } from 'node:fs';
import { setFlagsFromString } from 'node:v8';
import { Script } from 'node:vm';
import { COMMANDS } from '../actions/registry.ts';

/** Every bundle is the same program; the smaller ones leave out what the command cannot need, and start sooner. */
function bundleFor(args: string[]): string {
  const word = args.find((arg, index) => !arg.startsWith('-') && !/^(?:-C|--as|--theme)$/.test(args[index - 1] ?? ''));
  if (Object.keys(COMMANDS).some((name) => name.split(' ')[0] === word)) return 'plain';
  return args.includes('mcp') ? 'whole' : 'screen';
}

const stem = `${__dirname}/${bundleFor(process.argv.slice(2))}`;
// V8 ignores a cache that another version made.
const cachedData = existsSync(`${stem}.cache`) ? readFileSync(`${stem}.cache`) : undefined;
const script = new Script(readFileSync(`${stem}.js`, 'latin1'), { filename: `${stem}.js`, cachedData });

// V8 refuses a code cache once a flag has changed, Node's own included. So what nearly every run needs is loaded first.
for (const builtin of ['child_process', 'crypto', 'fs/promises', 'os', 'timers/promises', 'tty']) require(builtin);
// Most runs end before inlining pays off, and an expression that is interpreted first is compiled twice. A board that has
// been idle must not have to compile its keys again.
setFlagsFromString('--no-turbo-inlining --no-regexp-tier-up --no-flush-bytecode');
script.runInThisContext()(require, __dirname, __filename);
