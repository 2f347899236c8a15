import { createElement, type ReactElement } from 'react';
import { explainError } from '../../actions/explain-error.ts';
import type { Decided } from '../../actions/gates/decide.ts';
import type { Seat } from '../../actions/gates/seat.ts';
import { describeSigned } from '../../model/describe-signed.ts';
import { SCREENS, type ScreenProps } from '../screens/registry.ts';
import type { Tone } from '../text/line.ts';
import { Keyboard } from './keyboard.ts';
import type { LiveProject } from './live-project.ts';
import { Store } from './store.ts';

export interface Question {
  title: string;
  /** An empty answer will do. */
  optional?: boolean;
  initial?: string;
}

export interface SessionState {
  /** The screen on top is the last. Those under it stay mounted, so going back finds them as they were. */
  stack: { key: number; element: ReactElement }[];
  message: { text: string; tone?: Tone } | null;
  question: (Question & { answer(text: string | null): void }) | null;
  /** What is running in the background, for the title bar. */
  activity: string | null;
}

/** One sitting at the screen: where the person is, and what they have decided so far. */
export class Session extends Store<SessionState> {
  readonly keyboard = new Keyboard();
  readonly live: LiveProject;
  readonly seat: Seat;
  /** Each decision of this sitting, in words. */
  readonly decided: string[] = [];
  /** The inbox items that `n` has shown on this pass. */
  readonly visited = new Set<string>();
  /** Fires when the app ends, however it ends. */
  readonly ending = new AbortController();
  /** Started by a gate's command: the app ends with that gate. */
  readonly gateOnly: boolean;
  private screens = 0;
  private deciding = false;

  constructor(live: LiveProject, seat: Seat, gateOnly = false) {
    super({ stack: [], message: null, question: null, activity: null });
    this.live = live;
    live.giveWay = () => this.keyboard.pause();
    this.seat = seat;
    this.gateOnly = gateOnly;
  }

  /** `keep` is how many of the present screens stay under the new one. */
  push(element: ReactElement, keep = this.state.stack.length): void {
    this.update({ stack: [...this.state.stack.slice(0, keep), { key: this.screens++, element }] });
  }

  /** Opens a screen of the registry. */
  open(name: string, props: ScreenProps = {}, keep?: number): Promise<void> {
    return this.keyboard.hold(async () => {
      const screen = SCREENS[name];
      if (screen) this.push(createElement((await screen.load()).default, props), keep);
      else this.say(`There is no ${name} screen.`, 'bad');
    });
  }

  /** Opens a screen in place of the one on top. */
  replace(name: string, props: ScreenProps = {}): Promise<void> {
    return this.open(name, props, this.state.stack.length - 1);
  }

  back(): void {
    if (this.state.stack.length > 1) this.update({ stack: this.state.stack.slice(0, -1) });
    else this.quit();
  }

  quit(): void {
    this.ending.abort();
  }

  /** A line above the footer, until the next key. */
  say(text: string, tone?: Tone): void {
    this.update({ message: { text, tone } });
  }

  /** A line of text from the person; null if they cancel. */
  ask(question: Question): Promise<string | null> {
    this.keyboard.discardTypeAhead();
    return new Promise((resolve) => {
      const answer = (text: string | null): void => {
        this.update({ question: null });
        resolve(text);
      };
      this.update({ question: { ...question, answer } });
    });
  }

  /** Runs anything that a key starts. A failure becomes a message, never a crash. */
  async attempt(work: () => unknown): Promise<void> {
    try {
      await work();
    } catch (error) {
      const { message, hint } = explainError(error);
      this.say(`${message} ${hint}`, 'bad');
    }
  }

  /** Makes a decision and reports it. The screen on top closes unless `stay` is given. A refusal is thrown. */
  async decide(action: (seat: Seat) => Promise<Decided>, { stay = false, told = '' } = {}): Promise<void> {
    if (this.deciding) return;
    this.deciding = true;
    this.say('Signing…', 'dim');
    // Keys wait, so that a quick `n` finds the inbox without this item.
    await this.keyboard.hold(async () => {
      try {
        const { entries, warning } = await action(this.seat);
        const last = entries.at(-1);
        const words = told || (last ? describeSigned(last) : 'nothing was signed');
        const sentence = `${words.charAt(0).toUpperCase()}${words.slice(1)}.${warning ? ` ${warning}` : ''}`;
        this.decided.push(sentence);
        if (!stay) this.back();
        this.say(sentence, warning ? 'warn' : 'good');
      } finally {
        this.deciding = false;
        if (!this.ending.signal.aborted) await this.live.refresh();
      }
    });
  }
}
