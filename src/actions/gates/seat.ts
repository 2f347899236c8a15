import { userInfo } from 'node:os';
import { EXIT, Refusal } from '../../model/refusal.ts';
import type { Workspace } from '../../store/workspace.ts';
import type { Signer } from '../../store/write-signed.ts';
import { git } from '../../system/git.ts';
import { signingKey } from '../../system/keys.ts';

interface Terminal {
  stdin: { isTTY?: boolean };
  stdout: { isTTY?: boolean };
}

/** A person at a terminal. Every gate's action needs one, and it is the only way to the overseer's key. */
export class Seat {
  readonly workspace: Workspace;

  private constructor(workspace: Workspace) {
    this.workspace = workspace;
  }

  static take(workspace: Workspace, { stdin, stdout }: Terminal = process): Seat {
    if (stdin.isTTY && stdout.isTTY) return new Seat(workspace);
    throw new Refusal(
      'This decision is for the overseer, and needs a terminal.',
      'Ask them to run it in one. No flag or variable stands in for that.',
      EXIT.needsOverseer,
    );
  }

  async signer(): Promise<Signer> {
    const configured = await git(this.workspace.root, ['config', '--get', 'user.name'], { okExits: [1] }).catch(
      () => '',
    );
    return { name: configured.trim() || userInfo().username, key: await signingKey('overseer') };
  }
}
