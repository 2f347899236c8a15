export const EXIT = { yes: 0, no: 1, badInput: 2, needsOverseer: 3 } as const;
export type ExitCode = (typeof EXIT)[keyof typeof EXIT];

/** Something the user can put right, as opposed to a bug. The hint says what to do next. */
export class Refusal extends Error {
  readonly hint: string;
  readonly exit: ExitCode;

  constructor(message: string, hint: string, exit: ExitCode = EXIT.badInput) {
    super(message);
    this.hint = hint;
    this.exit = exit;
  }
}

export const lockHeld = (path: string): Refusal =>
  new Refusal(`Another git process holds ${path}.`, 'Let it finish. If none is running, delete that file.');
