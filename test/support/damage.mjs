// Seeded damage to files, for the tests that every parser ends in a document or a coded error.
import fc from 'fast-check';
import { unzipSync } from 'fflate';
import { expect } from 'vitest';
import { convert } from '../../src/api/convert.js';
import { render } from '../../src/api/render.js';
import { zipOf } from './workbook.mjs';

const byte = fc.oneof(fc.constantFrom(0, 1, 0x7f, 0xff, ...Buffer.from('09<>"/-')), fc.nat(255));
/** How many damaged files each test tries. Set MUTATIONS for a long run. */
export const MUTATIONS = Number(process.env.MUTATIONS ?? 60);

const oddNumber = fc.constantFrom('', '0', '-1', '65536', '99999999', '2147483648', '1e308');
const damage = fc.record({
  part: fc.noBias(fc.nat()),
  edits: fc.array(fc.tuple(fc.noBias(fc.nat()), byte), { minLength: 1, maxLength: 30 }),
  numbers: fc.array(fc.tuple(fc.noBias(fc.nat()), oddNumber), { maxLength: 12 }),
  keptPercent: fc.oneof({ weight: 5, arbitrary: fc.constant(100) }, fc.integer({ min: 1, max: 99 })),
});

/** Changed bytes mostly break a text's syntax, and odd numbers reach what lies behind it. */
function withOddNumbers(text, numbers) {
  const pieces = text.split(/(\d+)/);
  for (const [at, value] of numbers) pieces[(at % pieces.length) | 1] = value;
  return Buffer.from(pieces.join(''), 'latin1');
}

function damaged(bytes, { edits, numbers, keptPercent }) {
  if (edits.length % 2 === 0 && !bytes.includes(0))
    return withOddNumbers(Buffer.from(bytes).toString('latin1'), numbers);
  const copy = Uint8Array.from(bytes);
  for (const [at, value] of edits) copy[at % copy.length] = value;
  return copy.subarray(0, Math.ceil((copy.length * keptPercent) / 100));
}

/** Mostly one part of a zip is damaged, since damage to the zip itself seldom reaches a parser. */
function mutated(bytes, change) {
  if (bytes[0] !== 0x50 || change.part % 5 === 0) return damaged(bytes, change);
  const parts = unzipSync(bytes);
  const name = Object.keys(parts)[Math.floor(change.part / 5) % Object.keys(parts).length];
  return zipOf({ ...parts, [name]: damaged(parts[name], change) }, 0);
}

export async function expectToSurviveDamage(bytes, name, options = {}, numRuns = MUTATIONS) {
  let readable = 0;
  const survives = fc.asyncProperty(damage, async (change) => {
    const result = await convert(mutated(bytes, change), { name, images: true, encoding: 'latin1', ...options }).catch(
      (error) => error,
    );
    if (!(result instanceof Error)) {
      if (await render(result)) readable++;
      return;
    }
    expect(result.message.startsWith(`${name}: `)).toBe(true);
    expect(result.code).not.toBe('internal');
    // A parser that trips over its input has no cause to name.
    if (result.reason === result.cause?.message) expect(result.cause.stack).not.toMatch(/^(Type|Range)Error/);
  });
  await fc.assert(survives, { seed: 4, numRuns, endOnFailure: true });
  expect(readable).toBeGreaterThan(0);
}
