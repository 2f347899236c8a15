import { symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { BIN, Repo } from '../support/repo.ts';
import { openTerminal } from '../support/terminal.ts';
import { has, project } from './support.ts';

const SHELLS = {
  bash: [['bash', '--norc', '-i'], 'eval "$(oversee completion bash)"'],
  zsh: [['zsh', '-f', '-i'], 'autoload compinit; compinit -D -u; eval "$(oversee completion zsh)"'],
  fish: [
    ['fish', '--no-config', '--private', '-i'],
    'set fish_autosuggestion_enabled 0; oversee completion fish | source',
  ],
} as const;

test.for(Object.entries(SHELLS))(
  'Tab completes commands, options and ids in %s',
  async ([name, [command, load]], { skip }) => {
    skip(!has(`${name} --version`));
    const home = new Repo();
    symlinkSync(BIN, home.path('oversee'));
    const env = { HOME: home.dir, PATH: `${home.dir}:${process.env.PATH}` };
    const terminal = openTerminal(project().dir, [], { command: [...command], env, cols: 200 });
    terminal.press(`${load}; echo load""ed\r`);
    await terminal.sees('loaded');
    for (const [typed, completed] of [
      ['appr', 'approve'],
      ['--json new thr', '--json new thread'],
      ['deliver --unm', 'deliver --unmet'],
      ['accept T1/', 'accept T1/TASK-01'],
    ]) {
      terminal.press(`\x15oversee ${typed}\t`);
      expect(await terminal.sees(`oversee ${completed}`)).not.toMatch(/error|not found/i);
    }
  },
);
