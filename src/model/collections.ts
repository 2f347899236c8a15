export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) addTo(groups, keyOf(item), item);
  return groups;
}

export function addTo<Key, Item>(groups: Map<Key, Item[]>, key: Key, item: Item): void {
  const group = groups.get(key);
  if (group) group.push(item);
  else groups.set(key, [item]);
}

export function unique<Item>(items: Iterable<Item>): Item[] {
  return Array.isArray(items) && items.length < 2 ? items.slice() : [...new Set(items)];
}

/** `flatMap` for what is done for every line of every file: V8's own takes several times as long. */
export function gathered<Item, Each>(items: readonly Item[], listOf: (item: Item) => readonly Each[]): Each[] {
  const all: Each[] = [];
  for (const item of items) for (const each of listOf(item)) all.push(each);
  return all;
}

/** The very same items, in the same order. */
export function sameItems(a: readonly unknown[] = [], b: readonly unknown[] = []): boolean {
  return a.length === b.length && a.every((each, index) => each === b[index]);
}
