import { setTimeout as sleep } from 'node:timers/promises';

/** Keys that come closer together than this are one burst of typing. */
export const TYPING_MS = 150;
/** How long input must have been quiet before a key may decide anything. */
export const QUIET_MS = 300;

export interface Press {
  name: string;
  /** When it arrived. */
  at: number;
  /** It came alone, after a quiet moment: not pasted, held or typed ahead. */
  deliberate: boolean;
}

/** Hands keys to the screen one at a time, so that each meets the screen that the one before it left. */
export class Keyboard {
  lastInputAt = 0;
  /** Set by the page on top. */
  handler: ((press: Press) => void) | null = null;
  /** Asks for a render, after which `next` is called. */
  requestTurn: () => void = () => {};
  private queue: Press[] = [];
  private holds = 0;
  /** Until React has drawn what the last key did, the handler is out of date. */
  private justHandled = false;

  receive(names: string[]): void {
    const at = performance.now();
    const deliberate = names.length === 1 && at - this.lastInputAt >= QUIET_MS;
    this.lastInputAt = at;
    const idle = this.queue.length === 0;
    for (const name of names) this.queue.push({ name, at, deliberate });
    if (!idle) return;
    if (this.justHandled) this.requestTurn();
    else this.next();
  }

  next(): void {
    if (this.holds > 0 || !this.handler) return;
    const press = this.queue.shift();
    if (!press) return;
    this.justHandled = true;
    setImmediate(() => {
      this.justHandled = false;
    });
    this.handler(press);
    if (this.queue.length > 0) this.requestTurn();
  }

  /** Keys wait until `work`, such as loading a screen, is done. */
  async hold(work: () => Promise<void>): Promise<void> {
    this.holds++;
    try {
      await work();
    } finally {
      this.holds--;
      this.requestTurn();
    }
  }

  /** Resolves once the person has stopped typing, or after `patienceMs`. Work that would hold keys up waits for this. */
  async pause(patienceMs = 3000): Promise<void> {
    const until = performance.now() + patienceMs;
    while (performance.now() < Math.min(until, this.lastInputAt + TYPING_MS)) await sleep(TYPING_MS / 3);
  }

  /** Keys typed before a question was asked are no answer to it. */
  discardTypeAhead(): void {
    this.queue = [];
  }
}
