// Bundles the app into dist/: the bin, the bundle that it runs, and V8's code cache for that bundle.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { chmodSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const root = fileURLToPath(new URL('..', import.meta.url));
const dist = join(root, 'dist');
const common = { absWorkingDir: root, bundle: true, platform: 'node', target: 'node20', logLevel: 'warning' };

// Ink awaits at the top level, so the bundle is built as a module; a code cache needs a script, so it is wrapped in a
// function. That works once it imports nothing: Node's own modules come through `require`.
const selfContained = {
  name: 'self-contained',
  setup(bundler) {
    bundler.onResolve({ filter: /^[\w:/-]+$/ }, ({ path, namespace }) => {
      if (/^(react-devtools-core|ws|esprima)$/.test(path)) return { path, namespace: 'unused' };
      if (!isBuiltin(path)) return undefined;
      return namespace === 'builtin'
        ? { path, external: true }
        : { path: path.replace(/^(node:)?/, 'node:'), namespace: 'builtin' };
    });
    bundler.onLoad({ filter: /.*/, namespace: 'builtin' }, ({ path }) => ({
      contents: `module.exports = require('${path}')`,
    }));
    bundler.onLoad({ filter: /.*/, namespace: 'unused' }, () => ({ contents: 'module.exports = {}' }));
  },
};

const { outputFiles } = await build({
  ...common,
  entryPoints: ['src/cli/main.ts'],
  format: 'esm',
  write: false,
  minify: !process.env.OVERSEE_DEBUG_BUILD,
  legalComments: 'eof',
  plugins: [selfContained],
  define: {
    'process.env.NODE_ENV': '"production"',
    'process.env.DEV': '"false"',
    'import.meta.resolve': 'undefined',
    'import.meta.url': '__filename',
    BUILD_ID: '__buildId',
  },
});
const code = outputFiles[0].text.replace(
  /[^\0-\x7f]/g,
  (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
);
const buildId = createHash('sha256').update(code).digest('hex').slice(0, 16);

rmSync(dist, { recursive: true, force: true });
mkdirSync(dist);
writeFileSync(
  join(dist, 'main.js'),
  `(async function (require, __dirname, __filename) {"use strict";const __buildId = "${buildId}";${code}\n})`,
);
const bin = join(dist, 'oversee.cjs');
await build({
  ...common,
  entryPoints: ['src/cli/launcher.ts'],
  format: 'cjs',
  outfile: bin,
  banner: { js: '#!/usr/bin/env node' },
});
chmodSync(bin, 0o755);

const scratch = mkdtempSync(join(tmpdir(), 'oversee-build-'));
writeFileSync(join(scratch, 'CHARTER.md'), '# Warm-up\nGoal: start quickly\n');
execFileSync(process.execPath, [bin, 'status'], {
  cwd: scratch,
  env: { ...process.env, OVERSEE_HOME: scratch, OVERSEE_WARM_UP: '1' },
});
rmSync(scratch, { recursive: true });
