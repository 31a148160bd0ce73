import fc from 'fast-check';
import { expect, test } from 'vitest';
import { inOrder } from '../../src/model/numbers.ts';

test('inOrder sorts as toSorted does, keeps equals in order, and leaves its input alone', () => {
  const byKey = (a, b) => a.key - b.key;
  fc.assert(
    fc.property(fc.array(fc.nat(20), { maxLength: 60, size: 'max' }), (keys) => {
      const items = Object.freeze(keys.map((key, place) => ({ key, place })));
      expect(inOrder(items, byKey)).toEqual(items.toSorted(byKey));
    }),
    { seed: 5 },
  );
});
