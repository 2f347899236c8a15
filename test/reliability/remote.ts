// A tmux server and an sshd of the test's own. Neither reads or changes anything of the user's or the system's.
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync } from 'node:fs';
import { createServer } from 'node:net';
import { userInfo } from 'node:os';
import { onTestFinished } from 'vitest';
import { shellWord } from '../../src/system/processes.ts';
import { until } from '../agents/support.ts';
import { BIN, Repo } from '../support/repo.ts';
import { has, hasNamespaces } from './support.ts';

/** A shell command that runs oversee on a project, with this test's keys and git settings. */
export function overseeIn(repo: Repo, ...args: string[]) {
  const kept = ['PATH', 'TMPDIR', 'OVERSEE_HOME', 'GIT_CONFIG_GLOBAL', 'GIT_CONFIG_NOSYSTEM', 'LC_ALL'];
  const settings = kept.map((name) => `${name}=${process.env[name]}`);
  return ['env', ...settings, process.execPath, BIN, '-C', repo.dir, ...args].map(shellWord).join(' ');
}

export function startTmux(command: string) {
  const config = new Repo().write({ conf: 'set -g status off\nset -s escape-time 0\nset -g default-shell /bin/sh\n' });
  const own = ['-u', '-S', config.path('socket'), '-f', config.path('conf')];
  const tmux = (...args: string[]) => execFileSync('tmux', [...own, ...args], { encoding: 'utf8' });
  tmux('new-session', '-d', '-x', '80', '-y', '24', command);
  onTestFinished(() => void spawnSync('tmux', [...own, 'kill-server']));
  return { tmux, attach: ['tmux', ...own, 'attach'] };
}

const SSHD = '/usr/sbin/sshd';
/** Run by root, sshd wants this folder, which is there only once the system's own has run. */
const needsFolder = () => process.getuid() === 0 && !existsSync('/run/sshd');

export const hasSshd = () =>
  existsSync(SSHD) && has('command -v ssh ssh-keygen') && (!needsFolder() || hasNamespaces());

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as { port: number };
  await once(server.close(), 'close');
  return port;
}

/** Returns the command that logs in, with a terminal. */
export async function startSshd() {
  const files = new Repo();
  mkdirSync(files.path('home'));
  for (const name of ['host', 'user'])
    execFileSync('ssh-keygen', ['-q', '-t', 'ed25519', '-N', '', '-f', files.path(name)]);
  const port = await freePort();
  const config = [
    `ListenAddress 127.0.0.1:${port}`,
    `HostKey ${files.path('host')}`,
    `AuthorizedKeysFile ${files.path('user.pub')}`,
    `SetEnv HOME=${files.path('home')}`,
    ...['PidFile none', 'AuthenticationMethods publickey', 'StrictModes no', 'UsePAM no', 'PermitUserRC no'],
    ...['DisableForwarding yes', 'PrintMotd no', 'PrintLastLog no'],
  ];
  files.write({ config: `${config.join('\n')}\n`, known: `[127.0.0.1]:${port} ${files.read('host.pub')}` });
  const ownRun = [
    'unshare',
    '-m',
    'sh',
    '-c',
    'mount -t tmpfs -o mode=755 none /run && mkdir /run/sshd && exec "$@"',
    'sh',
  ];
  const [program, ...args] = [...(needsFolder() ? ownRun : []), SSHD, '-D', '-e', '-f', files.path('config')];
  const server = spawn(program, args, { stdio: ['ignore', 'ignore', 'pipe'] });
  onTestFinished(() => void server.kill());
  let said = '';
  server.stderr.on('data', (text) => (said += text));
  await until(() => said.includes('Server listening') || server.exitCode !== null);
  if (server.exitCode !== null) throw new Error(said);
  const options = [
    `UserKnownHostsFile=${files.path('known')}`,
    'GlobalKnownHostsFile=none',
    'IdentitiesOnly=yes',
    'IdentityAgent=none',
    'BatchMode=yes',
  ];
  const login = ['-F', 'none', '-t', '-i', files.path('user'), '-p', `${port}`, '-l', userInfo().username];
  return ['ssh', ...login, ...options.flatMap((option) => ['-o', option]), '127.0.0.1'];
}
