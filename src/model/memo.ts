/** Texts remembered at most: labels recur from file to file, but values would fill any memory. */
const MOST_TEXTS = 4000;
const LONGEST_TEXT = 200;

/** Remembers the results of a function of short texts. */
export function remembering<Result>(compute: (text: string) => Result): (text: string) => Result {
  const results = new Map<string, Result>();
  return (text) => {
    if (text.length > LONGEST_TEXT) return compute(text);
    const known = results.get(text);
    if (known !== undefined || results.has(text)) return known as Result;
    if (results.size >= MOST_TEXTS) results.clear();
    const result = compute(text);
    results.set(text, result);
    return result;
  };
}

/** Remembers every result of a function, for as long as the function itself is kept. */
export function cached<Key, Result>(compute: (key: Key) => Result): (key: Key) => Result {
  const results = new Map<Key, Result>();
  return (key) => {
    if (!results.has(key)) results.set(key, compute(key));
    return results.get(key) as Result;
  };
}

/** Makes a value when it is first asked for, and keeps it unless it is undefined. */
export function once<Value>(make: () => Value): () => Value {
  let made: Value | undefined;
  return () => (made ??= make());
}
