// Most commands need little of what a project says. So a value is cached with its bulky parts set aside, and each of
// those is decoded only if it is used.

/** Stands for a part that was set aside. */
export type Receipt = number;
export type SetAside = (part: unknown) => Receipt;
export type Fetch = <Part>(receipt: Receipt) => Part;

/** `unpack` gives back what `pack` was given. It may alter `packed`, which is its own. */
export interface Packing<Value, Packed = unknown> {
  pack(value: Value, setAside: SetAside): Packed;
  unpack(packed: Packed, fetch: Fetch): Value;
}

const REST = Symbol('fields that are decoded on first use');

type Fields = Record<PropertyKey, unknown>;

/** Shared by all objects, since a getter of its own would make each one slow. */
const getters = new Map<PropertyKey, PropertyDescriptor>();

function getterOf(key: PropertyKey): PropertyDescriptor {
  const getter = getters.get(key) ?? {
    enumerable: true,
    get(this: { [REST]: Fields | (() => Fields) }): unknown {
      if (typeof this[REST] === 'function') this[REST] = this[REST]();
      return this[REST][key];
    },
  };
  getters.set(key, getter);
  return getter;
}

/** Completes an object with fields that `load` gives when the first of them is read. They spread like any others. */
export function withDeferred<Whole, Key extends keyof Whole>(
  part: Omit<Whole, Key>,
  keys: readonly Key[],
  load: () => Pick<Whole, Key>,
): Whole {
  (part as Fields)[REST] = load;
  for (const key of keys) Object.defineProperty(part, key, getterOf(key));
  return part as Whole;
}
