import { numeral } from './numerals.js';
import { bulletOf } from './symbols.js';

export interface ListLevel {
  /** A name that `numeral` knows. */
  format: string;
  /** The label, with %1 for the number of the top level, %2 for the next; or the bullet. */
  template: string;
  start: number;
  font?: string;
  /** All of the label's numbers are Arabic, whatever their own levels say. */
  legal?: boolean;
  /** Only this many of the top levels restart it. By default, all above it do. */
  restartedBy?: number;
}

export interface ListDefinition {
  /** The last number given at each level. Lists that go on from each other share one array. */
  counts: (number | undefined)[];
  levels: (ListLevel | undefined)[];
  /** The number at which a level starts anew when this list first uses it. */
  restarts?: Map<number, number>;
}

export const LIST_LEVELS = 10;

/** Counts one more item at a level, from 0, and gives its label as printed. */
export function nextMarker({ counts, levels, restarts }: ListDefinition, depth: number): string | undefined {
  const level = levels[depth];
  if (!level) return undefined;
  const previous = counts[depth];
  counts[depth] = restarts?.get(depth) ?? (previous === undefined ? level.start : previous + 1);
  restarts?.delete(depth);
  for (let above = 0; above < depth; above++) counts[above] ??= levels[above]?.start ?? 1;
  for (let below = depth + 1; below < counts.length; below++) {
    if (depth < (levels[below]?.restartedBy ?? below)) counts[below] = undefined;
  }
  if (level.format === 'bullet') return bulletOf(level.template, level.font);
  const spell = (_: string, digit: string): string => {
    const index = Number(digit) - 1;
    const format = levels[index]?.format ?? 'decimal';
    return numeral(counts[index] ?? 1, level.legal && format !== 'decimalZero' ? 'decimal' : format);
  };
  return level.template.replace(/%([1-9])/g, spell).trim();
}

/** Word's binary format and RTF write the characters 0 to 8 where the levels' numbers go. */
export const templateOfPlaceholders = (text: string): string =>
  [...text].map((character) => (character < '\t' ? `%${character.charCodeAt(0) + 1}` : character)).join('');
