/** Texts remembered at most: labels recur from file to file, but values would fill any memory. */
const MOST_TEXTS = 4000;
const LONGEST_TEXT = 200;

/** Remembers the results of a function of short texts. */
export function remembering<Result>(compute: (text: string) => Result): (text: string) => Result {
  const results = new Map<string, Result>();
  return (text) => {
    if (text.length > LONGEST_TEXT) return compute(text);
    if (results.has(text)) return results.get(text) as Result;
    if (results.size >= MOST_TEXTS) results.clear();
    const result = compute(text);
    results.set(text, result);
    return result;
  };
}
