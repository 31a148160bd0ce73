import { numeral } from '../flow/numerals.js';

/** Numeral formats, by how DrawingML's names of schemes begin. */
const FORMATS = Object.entries({
  alphaLc: 'lowerLetter',
  alphaUc: 'upperLetter',
  romanLc: 'lowerRoman',
  romanUc: 'upperRoman',
  circleNum: 'decimalEnclosedCircle',
  ea1: 'chineseCounting',
});
const TEMPLATES = Object.entries({ ParenBoth: '(#)', ParenR: '#)', Period: '#.' });

/** Numbers the paragraphs of one text box. A count goes on until another kind of paragraph stands at its level. */
export class AutoNumbers {
  private readonly counts: ({ kind: string; count: number } | undefined)[] = [];

  /** `scheme` is such as arabicPeriod or romanLcParenR. */
  next(level: number, scheme: string, start: number): string {
    const kind = `${scheme} ${start}`;
    const last = this.counts[level];
    const count = last?.kind === kind ? last.count + 1 : start;
    this.counts.length = level;
    this.counts[level] = { kind, count };
    const format = FORMATS.find(([prefix]) => scheme.startsWith(prefix))?.[1] ?? 'decimal';
    return (TEMPLATES.find(([suffix]) => scheme.endsWith(suffix))?.[1] ?? '#').replace('#', numeral(count, format));
  }

  interrupt(level: number): void {
    this.counts.length = Math.min(level, this.counts.length);
  }
}
