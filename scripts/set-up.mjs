// Installs the libraries if any is missing and, with --build, builds the package. So a fresh clone needs no other step.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));

function install() {
  console.error('Installing the libraries…');
  // The npm command that called us hands its own flags down, and these would send the install astray.
  const astray = /^npm_config_(?:global|location|prefix|omit|production|dry_run|json|install_links)$/i;
  const inherited = Object.entries(process.env).filter(([name]) => !astray.test(name));
  const env = { ...Object.fromEntries(inherited), OVERSEE_INSTALLING: '1' };
  // `npm pack` prints the package's name, and nothing else may go to standard output.
  const { status } = spawnSync('npm', ['ci', '--include=dev', '--loglevel=error'], {
    cwd: root,
    env,
    stdio: ['ignore', 2, 2],
  });
  if (status !== 0) process.exit(status ?? 1);
}

// That install runs this script again, as `prepare`.
if (!process.env.OVERSEE_INSTALLING) {
  const { dependencies, devDependencies } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
  const libraries = Object.keys({ ...dependencies, ...devDependencies });
  if (!libraries.every((name) => existsSync(join(root, 'node_modules', name, 'package.json')))) install();
  if (process.argv.includes('--build')) await import('./build.mjs');
}
