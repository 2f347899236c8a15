// Builds dist/: the bin, the bundles that it chooses from, and V8's code cache for each.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { chmodSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { bundle } from './bundle.mjs';
import { licencesOf } from './licences.mjs';

const root = fileURLToPath(new URL('..', import.meta.url));
const dist = join(root, 'dist');
const bin = join(dist, 'oversee.cjs');

/** Names the source and its libraries, so that one build never reads another's cache of a project. */
function buildId() {
  const sources = readdirSync(join(root, 'src'), { recursive: true }).filter((file) => /\.tsx?$/.test(file));
  const hash = createHash('sha256').update(readFileSync(join(root, 'package.json')));
  for (const file of sources.sort()) hash.update(readFileSync(join(root, 'src', file)));
  return hash.digest('hex').slice(0, 16);
}

/** Runs the program on the demo project, so that each code cache comes to hold the functions that real use calls. */
function warmUp() {
  const scratch = mkdtempSync(join(tmpdir(), 'oversee-build-'));
  const env = { ...process.env, OVERSEE_HOME: join(scratch, '.git', 'oversee-home'), TERM: 'xterm-256color' };
  const run = (args, preload = ['--require', join(root, 'scripts', 'warm-up.cjs')]) =>
    execFileSync(process.execPath, [...preload, bin, ...args], {
      cwd: scratch,
      env,
      stdio: ['pipe', 'ignore', 'pipe'],
    });
  const forget = () => rmSync(join(env.OVERSEE_HOME, 'cache'), { recursive: true, force: true });
  run(['demo', '.'], []);
  for (const args of [['status'], ['ready', '--json'], ['log', 'T1', 'A note'], ['brief', 'T1'], []]) {
    forget();
    run(args);
  }
  for (const args of [['status', '--json'], ['log', 'T1', 'A note'], []]) run(args);
  rmSync(scratch, { recursive: true });
}

const id = buildId();
const bundles = {
  plain: await bundle(root, id, /\.tsx$|\/mcp\/index\.ts$/),
  screen: await bundle(root, id, /\/mcp\/index\.ts$/),
  whole: await bundle(root, id),
};
rmSync(dist, { recursive: true, force: true });
mkdirSync(dist);
for (const [name, { code }] of Object.entries(bundles)) writeFileSync(join(dist, `${name}.js`), code);
writeFileSync(join(dist, 'THIRD-PARTY-LICENSES.txt'), licencesOf(root, bundles.whole.inputs));
await build({
  absWorkingDir: root,
  entryPoints: ['src/cli/launcher.ts'],
  outfile: bin,
  bundle: true,
  platform: 'node',
  target: 'node20',
  // It needs the commands' names, and none of their code.
  plugins: [
    {
      name: 'names-only',
      setup: (bundler) =>
        bundler.onResolve({ filter: /./ }, ({ kind }) => (kind === 'dynamic-import' ? { external: true } : undefined)),
    },
  ],
  banner: { js: '#!/usr/bin/env node' },
});
chmodSync(bin, 0o755);
warmUp();
