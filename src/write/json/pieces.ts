// JSON in pieces, for results too long to be one string.

/** An array with each item on a new line. */
export function* arrayOf<Item>(items: Iterable<Item>, piecesOf: (item: Item) => Iterable<string>): Generator<string> {
  let before = '[\n';
  for (const item of items) {
    for (const piece of piecesOf(item)) {
      yield before + piece;
      before = '';
    }
    before = ',\n';
  }
  yield before === '[\n' ? '[]' : '\n]';
}

/** An object of `head`'s keys, of which there must be some, and then `key`, whose value comes in pieces. */
export function* objectEndingIn(head: object, key: string, value: Iterable<string>, after = ''): Generator<string> {
  yield `${JSON.stringify(head).slice(0, -1)},"${key}":`;
  yield* value;
  yield `}${after}`;
}
