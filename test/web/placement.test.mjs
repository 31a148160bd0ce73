import fc from 'fast-check';
import { expect, test } from 'vitest';
import { place } from '../../src/server/workbench/placement.js';

/** `a/x=1` is a file at a/x whose bytes are 1. Its id is its bytes and `mark`. */
const filesOf = (text, mark) =>
  text.split(' ').map((each) => {
    const [path, stamp] = each.split('=');
    return { id: mark + stamp, path, stamp };
  });

function after(existing, dropped, sameName) {
  const { files, result } = place(filesOf(existing, 'old'), filesOf(dropped, 'new'), sameName);
  return (
    files
      ?.map(({ path, id }) => `${path}:${id}`)
      .sort()
      .join(' ') ?? `ask ${result.sameNames}`
  );
}

test.each([
  ['a new folder', 'jan/r=1 jan/t=2', 'feb/r=3 feb/t=2', 'feb/r:new3 feb/t:new2 jan/r:old1 jan/t:old2'],
  ['the same folder', 'p/a=1 p/b=2', 'p/a=1 p/b=3 p/c=4', 'p/a:old1 p/b:old2 p/c:new4'],
  ['a subfolder', 'p/s/a=1 p/s/b=2', 's/a=1 s/b=3', 'p/s/a:old1 p/s/b:old2'],
  ['the subfolder with the same bytes', 'p/x/s/a=1 p/y/s/a=2', 's/a=2 s/b=3', 'p/x/s/a:old1 p/y/s/a:old2 p/y/s/b:new3'],
  ['the parent folder', 'jan/a=1 jan/b=2', 'y/jan/a=1 y/jan/b=5 y/feb/a=3', 'y/feb/a:new3 y/jan/a:old1 y/jan/b:old2'],
  ['a renamed folder', 'new/a=1 new/b=2', 'done/a=1 done/b=2', 'done/a:old1 done/b:old2'],
  ['an unpacked zip', 'j.zip/a=1', 'j/a=1', 'j/a:old1'],
  ['a renamed file', 'p/a=1 p/b=2', 'p/a=1 p/c=2', 'p/a:old1 p/c:old2'],
  ['a new file by itself', 'p/a=1', 'b=2', 'p/a:old1 p/b:new2'],
  ['a changed file by itself', 'p/s/a=1', 'a=2', 'ask s/a'],
  ['a folder of the same name and other content', 'p/a=1 p/b=2', 'p/a=3 p/b=4', 'ask a,b'],
])('%s', (_, existing, dropped, expected) => {
  expect(after(existing, dropped)).toBe(expected);
});

test('the answer to the question replaces the files, or numbers the new ones', () => {
  expect(after('p/a.pdf=1', 'a.pdf=2', 'replace')).toBe('p/a.pdf:old1');
  expect(after('p/a.pdf=1', 'a.pdf=2', 'keep-both')).toBe('p/a (2).pdf:new2 p/a.pdf:old1');
  expect(after('j.zip/a=1', 'j.zip/a=2', 'keep-both')).toBe('j (2).zip/a:new2 j.zip/a:old1');
});

test('no drop loses an id, or leaves out the bytes of a dropped file', () => {
  const path = fc.tuple(fc.array(fc.constantFrom('p/', 'q/'), { maxLength: 2 }), fc.constantFrom('a', 'b', 'c'));
  const file = fc.record({ path: path.map((steps) => steps.flat().join('')), stamp: fc.constantFrom(...'1234') });
  const files = (mark) =>
    fc
      .uniqueArray(file, { selector: (each) => each.path, maxLength: 6 })
      .map((all) => all.map((each, i) => ({ ...each, id: mark + i, stored: mark + i })));
  fc.assert(
    fc.property(files('old'), files('new'), fc.constantFrom('replace', 'keep-both'), (existing, dropped, sameName) => {
      const now = place(existing, dropped, sameName).files;
      expect(now.map(({ id }) => id)).toEqual(expect.arrayContaining(existing.map(({ id }) => id)));
      expect(now.map(({ stored }) => stored)).toEqual(expect.arrayContaining(dropped.map(({ stored }) => stored)));
    }),
    { seed: 19, numRuns: 1000 },
  );
});
