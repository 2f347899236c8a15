import type { Key as InkKey } from 'ink';

const NAMED: [keyof InkKey, string][] = [
  ['upArrow', 'up'],
  ['downArrow', 'down'],
  ['leftArrow', 'left'],
  ['rightArrow', 'right'],
  ['pageUp', 'pageUp'],
  ['pageDown', 'pageDown'],
  ['home', 'home'],
  ['end', 'end'],
  ['return', 'enter'],
  ['escape', 'esc'],
  ['backspace', 'backspace'],
  ['delete', 'delete'],
];
const CONTROLS: Record<string, string> = {
  '\r': 'enter',
  '\n': 'enter',
  '\t': 'tab',
  '\x7f': 'backspace',
  '\b': 'backspace',
  '\x1b': 'esc',
};

/** The keys in one piece of input. Over a slow link several arrive together. */
export function keyNames(input: string, key: InkKey): string[] {
  if (key.tab) return [key.shift ? 'shift-tab' : 'tab'];
  const name = NAMED.find(([flag]) => key[flag])?.[1];
  if (name) return [name];
  if (key.ctrl) return [`ctrl-${input}`];
  const typed = [...input].map(
    (each) => CONTROLS[each] ?? (each < ' ' ? `ctrl-${String.fromCharCode(each.charCodeAt(0) + 96)}` : each),
  );
  // Escape and the key after it, arriving together, look like Alt.
  return key.meta ? ['esc', ...typed] : typed;
}

/** Whether a key name is a character that was typed. */
const isTyped = (name: string): boolean => [...name].length === 1;

/** A line of text after one more key; null for a key that is not about text. */
export function edited(text: string, name: string): string | null {
  if (isTyped(name)) return text + name;
  if (name.startsWith('paste:')) return text + name.slice('paste:'.length);
  if (name === 'backspace' || name === 'delete') return [...text].slice(0, -1).join('');
  if (name === 'ctrl-w') return text.replace(/\S*\s*$/, '');
  return name === 'ctrl-u' ? '' : null;
}
