// Remembering changes no answer: the model's objects are never altered once they are made.

export function once<Value>(make: () => Value): () => Value {
  let made: { value: Value } | undefined;
  return () => {
    made ??= { value: make() };
    return made.value;
  };
}

export interface PerObject<Key, Value> {
  (key: Key): Value;
  /** Gives it an answer that was worked out elsewhere. */
  know(key: Key, value: Value): void;
}

/** Works `compute` out once for each object, for as long as that object lives. */
export function perObject<Key extends object, Value>(compute: (key: Key) => Value): PerObject<Key, Value> {
  const known = new WeakMap<Key, Value>();
  const answer = (key: Key): Value => {
    if (!known.has(key)) known.set(key, compute(key));
    return known.get(key) as Value;
  };
  return Object.assign(answer, { know: (key: Key, value: Value) => void known.set(key, value) });
}

const MOST_TEXTS = 5000;
const LONGEST_TEXT = 1000;

/** Works `compute` out once for each short text. For texts that come up again and again, such as labels. */
export function perText<Value>(compute: (text: string) => Value): (text: string) => Value {
  const known = new Map<string, Value>();
  return (text) => {
    if (text.length > LONGEST_TEXT) return compute(text);
    const found = known.get(text);
    if (found !== undefined) return found;
    if (known.size >= MOST_TEXTS) known.clear();
    const value = compute(text);
    known.set(text, value);
    return value;
  };
}
