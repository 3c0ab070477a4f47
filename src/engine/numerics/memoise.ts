/** Remembers a pure function of one number or text, forgetting everything when it has seen too many. */
export function memoise<T, Key = number>(compute: (x: Key) => T, capacity = 100_000): (x: Key) => T {
  const known = new Map<Key, T>();
  return (x) => {
    let value = known.get(x);
    if (value === undefined) {
      if (known.size >= capacity) known.clear();
      known.set(x, (value = compute(x)));
    }
    return value;
  };
}

export function once<T>(compute: () => T): () => T {
  let value: T | undefined;
  return () => (value ??= compute());
}

/** Remembers a pure function of an object, for as long as the object is kept. */
export function perObject<Key extends object, T>(compute: (key: Key) => T): (key: Key) => T {
  const known = new WeakMap<Key, T>();
  return (key) => {
    if (!known.has(key)) known.set(key, compute(key));
    return known.get(key)!;
  };
}
