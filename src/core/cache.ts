/** `compute`, with its results for up to `limit` keys kept. Callers share a result, so they copy it before changing it. */
export function cached<Key, Result>(limit: number, compute: (key: Key) => Result): (key: Key) => Result {
  const results = new Map<Key, Result>();
  return (key) => {
    const known = results.get(key);
    if (known !== undefined) return known;
    if (results.size >= limit) results.clear();
    const result = compute(key);
    results.set(key, result);
    return result;
  };
}

/** `compute`, with its result kept for as long as the object that it is about. Further arguments must not change it. */
export function cachedPer<Subject extends object, Result, More extends unknown[]>(
  compute: (subject: Subject, ...more: More) => Result,
): (subject: Subject, ...more: More) => Result {
  const results = new WeakMap<Subject, Result>();
  return (subject, ...more) => {
    if (!results.has(subject)) results.set(subject, compute(subject, ...more));
    return results.get(subject) as Result;
  };
}
