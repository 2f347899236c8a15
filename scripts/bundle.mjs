import { createRequire, isBuiltin } from 'node:module';
import { build } from 'esbuild';

/** Libraries' optional extras, which oversee never reaches. */
const UNUSED = /^(?:react-devtools-core|ws|esprima)$/;

const require = createRequire(import.meta.url);

/** Name by name, so that the bundler keeps those in use. Its own way copies every export, for each importer. */
function exportsOf(builtin) {
  const names = Object.keys(require(builtin)).filter((name) => name !== 'default');
  return [
    `const all = require('${builtin}');`,
    'export default all;',
    ...names.map((name) => `const $${name} = /* @__PURE__ */ (() => all.${name})(); export { $${name} as ${name} };`),
  ].join('\n');
}

// Ink awaits at the top level, so a bundle is built as a module; a code cache needs a script, so it is wrapped in a
// function. That works once it imports nothing: Node's own modules come through `require`.
const selfContained = (leftOut) => ({
  name: 'self-contained',
  setup(bundler) {
    bundler.onResolve({ filter: /^[\w:/-]+$|\.tsx$|\/index\.ts$/ }, ({ path, kind }) => {
      if (UNUSED.test(path) || leftOut?.test(path)) return { path, namespace: 'unused' };
      if (!isBuiltin(path)) return undefined;
      const name = path.replace(/^(node:)?/, 'node:');
      return kind === 'require-call' ? { path: name, external: true } : { path: name, namespace: 'builtin' };
    });
    bundler.onLoad({ filter: /.*/, namespace: 'builtin' }, ({ path }) => ({ contents: exportsOf(path) }));
    bundler.onLoad({ filter: /.*/, namespace: 'unused' }, () => ({ contents: 'module.exports = {}' }));
  },
});

/** The program as one ASCII script, without the modules that `leftOut` matches. `inputs` are the files in it. */
export async function bundle(root, buildId, leftOut) {
  const { outputFiles, metafile } = await build({
    absWorkingDir: root,
    entryPoints: ['src/cli/main.ts'],
    bundle: true,
    platform: 'node',
    target: 'node20',
    format: 'esm',
    write: false,
    metafile: true,
    logLevel: 'warning',
    minify: !process.env.OVERSEE_DEBUG_BUILD,
    legalComments: 'eof',
    plugins: [selfContained(leftOut)],
    define: {
      'process.env.NODE_ENV': '"production"',
      'process.env.DEV': '"false"',
      'import.meta.resolve': 'undefined',
      'import.meta.url': '__filename',
      // oversee uses no network, and Yoga would load Node's whole HTTP client just to read its own inline WebAssembly.
      fetch: 'undefined',
      BUILD_ID: JSON.stringify(buildId),
    },
  });
  const ascii = outputFiles[0].text.replace(
    /[\u0080-\uffff]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
  return {
    code: `(async function (require, __dirname, __filename) {"use strict";${ascii}\n})`,
    inputs: Object.keys(metafile.inputs),
  };
}
