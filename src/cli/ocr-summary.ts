// The line of a batch's summary that says which pages were recognised.
import type { RecognisedPages } from '../jobs/tasks/convert.js';
import { count } from './messages.js';

const MOST_NAMED_FILES = 5;

/** 1, 2, 3 and 7 give "1-3, 7". */
function rangesOf(numbers: readonly number[]): string {
  const starts = numbers.filter((number, i) => numbers[i - 1] !== number - 1);
  const ends = numbers.filter((number, i) => numbers[i + 1] !== number + 1);
  return starts.map((start, i) => (start === ends[i] ? start : `${start}-${ends[i]}`)).join(', ');
}

const pagesOf = (numbers: readonly number[]): string => `${numbers.length > 1 ? 'pages' : 'page'} ${rangesOf(numbers)}`;

export class OcrSummary {
  private readonly named: string[] = [];
  private files = 0;
  private pages = 0;

  add(file: string, { whole, inPart }: RecognisedPages): void {
    this.pages += whole.length + inPart.length;
    if (++this.files > MOST_NAMED_FILES) return;
    const parts = [whole.length > 0 && pagesOf(whole), inPart.length > 0 && `parts of ${pagesOf(inPart)}`];
    this.named.push(`${file} (${parts.filter(Boolean).join('; ')})`);
  }

  /** Undefined if nothing was recognised. */
  get line(): string | undefined {
    if (this.files === 0) return undefined;
    const others = this.files - this.named.length;
    return `OCR read ${count(this.pages, 'page')}: ${this.named.join(', ')}${others ? ` and ${count(others, 'other file')}` : ''}`;
  }
}
