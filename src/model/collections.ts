export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) append(groups, keyOf(item), item);
  return groups;
}

export function append<Key, Item>(groups: Map<Key, Item[]>, key: Key, item: Item): void {
  const group = groups.get(key);
  if (group) group.push(item);
  else groups.set(key, [item]);
}

export function chunk<Item>(items: readonly Item[], size: number): Item[][] {
  const count = Math.ceil(items.length / size);
  return Array.from({ length: count }, (_, index) => items.slice(index * size, (index + 1) * size));
}

export function unique<Item>(items: Iterable<Item>): Item[] {
  return [...new Set(items)];
}

/** The first item of each key, in order. */
export function uniqueBy<Item>(items: Iterable<Item>, keyOf: (item: Item) => unknown): Item[] {
  const firsts = new Map<unknown, Item>();
  for (const item of items) {
    const key = keyOf(item);
    if (!firsts.has(key)) firsts.set(key, item);
  }
  return [...firsts.values()];
}

/** `starts`, and all that `next` leads to from them, nearest first. */
export function reachable<Node>(starts: Iterable<Node>, next: (node: Node) => Iterable<Node>): Set<Node> {
  const reached = new Set(starts);
  for (const node of reached) for (const other of next(node)) reached.add(other);
  return reached;
}

/** How many items of an ascending list are less than `value`. */
export function countBelow<Item extends string | number>(sorted: readonly Item[], value: Item): number {
  let low = 0;
  for (let high = sorted.length; low < high; ) {
    const middle = (low + high) >>> 1;
    if ((sorted[middle] ?? value) < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Remembers what was computed for the last `limit` keys. */
export function recentCache<Key, Value>(limit: number): (key: Key, compute: (key: Key) => Value) => Value {
  const values = new Map<Key, Value>();
  // A Map's iterator stays live, so this one always stands at the oldest key.
  const oldest = values.keys();
  return (key, compute) => {
    const known = values.get(key);
    if (known !== undefined) return known;
    const value = compute(key);
    values.set(key, value);
    const dropped = values.size > limit ? oldest.next() : undefined;
    if (dropped && !dropped.done) values.delete(dropped.value);
    return value;
  };
}

/** The value under `key`, which is made and stored if there is none. */
export function remember<Key, Value>(
  store: { get(key: Key): Value | undefined; set(key: Key, value: Value): unknown },
  key: Key,
  make: () => Value,
): Value {
  const known = store.get(key);
  if (known !== undefined) return known;
  const value = make();
  store.set(key, value);
  return value;
}

/** As `remember`, with a store for each owner that lasts as long as the owner does: a scan, or a registry. */
export function memoryByOwner<Key, Value>(): (owner: object, key: Key, make: () => Value) => Value {
  const stores = new WeakMap<object, Map<Key, Value>>();
  const newStore = (): Map<Key, Value> => new Map();
  return (owner, key, make) => remember(remember(stores, owner, newStore), key, make);
}
