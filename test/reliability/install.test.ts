// It fetches libraries, so it runs only where OVERSEE_TEST_NODES lists the bin folders of the Nodes to try, as on a PATH.
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, rmSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import { describe, expect, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { Repo, tempDir } from '../support/repo.ts';
import { openTerminal } from '../support/terminal.ts';

const SLOW = { timeout: 900_000 };
const NODES = process.env.OVERSEE_TEST_NODES?.split(delimiter) ?? [];
const checkout = new Repo(resolve(import.meta.dirname, '../..'));

/** The files as they are now, committed or not, in a repository with nothing installed or built. */
function freshClone() {
  const clone = new Repo();
  const files = checkout.git('ls-files', '-z', '--cached', '--others', '--exclude-standard').split('\0');
  for (const file of files.filter((each) => each && existsSync(checkout.path(each))))
    cpSync(checkout.path(file), clone.path(file));
  clone.git('init', '-q');
  return clone.commit('Copy');
}

/** A user with this Node, whose global packages go to a folder of their own. */
function userOf(node: string) {
  const prefix = tempDir();
  const own = (process.env.PATH ?? '').split(delimiter).filter((dir) => !dir.includes('node_modules'));
  const env = {
    PATH: [join(prefix, 'bin'), node, ...own].join(delimiter),
    npm_config_prefix: prefix,
    npm_config_prefer_offline: 'true',
  };
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^npm_(?:package|lifecycle|config_(?:local|global)_prefix)|^NODE_ENV$/.test(name),
  );
  const sh = (cwd: string, command: string) =>
    execFileSync('sh', ['-c', command], {
      cwd,
      env: { ...Object.fromEntries(inherited), ...env },
      encoding: 'utf8',
      stdio: 'pipe',
    });
  return { prefix, env, sh };
}

async function acceptsInTheDemo(cwd: string, command: string[], env: object) {
  const terminal = openTerminal(cwd, [], { command, env });
  await terminal.sees(/main [0-9a-f]{7}/);
  terminal.press('a');
  await terminal.confirm('accept');
  await terminal.sees(/T1 \S+ +accepted/);
  terminal.press('q');
  expect(await terminal.exited).toBe(0);
}

describe.skipIf(NODES.length === 0).each(NODES.length > 0 ? NODES : ['none'])('with the Node in %s', (node) => {
  test("the README's command installs a package that needs no checkout", SLOW, async () => {
    const [clone, { prefix, env, sh }] = [freshClone(), userOf(node)];
    sh(clone.dir, /^npm install .*/m.exec(clone.read('README.md'))[0]);
    rmSync(clone.dir, { recursive: true });
    const installed = new Repo(join(prefix, 'lib/node_modules/oversee'));
    expect(sh(prefix, 'oversee --version')).toBe(`${manifest.version}\n`);
    expect(installed.read('LICENSE')).toContain('MIT');
    expect(installed.read('dist/THIRD-PARTY-LICENSES.txt')).toMatch(/^ink \S+ \(MIT\)/m);
    expect(
      readdirSync(installed.dir, { recursive: true }).filter((file) =>
        /^(?:src|test|(?:dist\/)?bench)/.test(`${file}`),
      ),
    ).toEqual([]);
    await acceptsInTheDemo(tempDir(), ['env', 'oversee', 'demo'], env);
  });

  test('it installs from a git URL', SLOW, async () => {
    const { prefix, env, sh } = userOf(node);
    sh(prefix, `npm install --global "$(npm pack --silent git+file://${freshClone().dir})"`);
    await acceptsInTheDemo(tempDir(), ['env', 'oversee', 'demo'], env);
  });
});

test.skipIf(NODES.length === 0)('`npm run demo` sets a fresh clone up, and warns of nothing', SLOW, () => {
  const clone = freshClone();
  const said = userOf(NODES[0]).sh(clone.dir, 'npm run demo 2>&1');
  expect(said).toContain('The demo project is in');
  expect([said.match(/warn|error/gi), clone.git('status', '--porcelain')]).toEqual([null, '']);
});
