import { useState } from 'react';
import { type Binding, bind, KEYS } from '../keymap.ts';
import { edited } from '../shell/key-names.ts';
import type { SessionState } from '../shell/session.ts';
import { type Line, line, span } from '../text/line.ts';
import { labelled, wrap } from '../text/wrap.ts';

export interface Asking {
  lines: Line[];
  keys: Binding[];
  /** False for a key that is not about text. */
  type(name: string): boolean;
}

/** The line of text that `session.ask` asks for. */
export function useQuestion(question: SessionState['question'], width: number): Asking | null {
  const [typed, setTyped] = useState({ question, text: '' });
  if (!question) return null;
  const text = typed.question === question ? typed.text : (question.initial ?? '');
  const missing = text.trim() === '' && !question.optional;
  return {
    lines: [
      [span('─'.repeat(width), 'dim')],
      ...wrap([span(question.title, 'heading')], width),
      ...labelled(span('› ', 'accent'), line(text, span('█', 'accent')), width).slice(-3),
    ],
    keys: [
      bind(KEYS.open, () => question.answer(text.trim()), {
        label: 'done',
        disabled: missing ? 'Type a few words first.' : undefined,
      }),
      bind(KEYS.back, () => question.answer(null), { names: ['esc', 'ctrl-c'], label: 'cancel' }),
    ],
    type(name) {
      const next = edited(text, name);
      if (next !== null) setTyped({ question, text: next });
      return next !== null;
    },
  };
}
