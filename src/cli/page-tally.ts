// The lines of a batch's summary that say which pages were recognised, and which are doubtful.
import { pagesText } from '../jobs/batch/page-summary.js';
import { count } from './messages.js';

const MOST_NAMED_FILES = 5;

export class PageTally {
  private readonly named: string[] = [];
  private files = 0;
  private pages = 0;

  add(file: string, whole: readonly number[], inPart: readonly number[] = []): void {
    if (whole.length + inPart.length === 0) return;
    this.pages += whole.length + inPart.length;
    if (++this.files > MOST_NAMED_FILES) return;
    const parts = [whole.length > 0 && pagesText(whole), inPart.length > 0 && `parts of ${pagesText(inPart)}`];
    this.named.push(`${file} (${parts.filter(Boolean).join('; ')})`);
  }

  /** `opening` gets the number of pages in words, such as "3 pages". There is no line if there are none. */
  lines(opening: (pages: string) => string): string[] {
    if (this.files === 0) return [];
    const others = this.files - this.named.length;
    const rest = others ? ` and ${count(others, 'other file')}` : '';
    return [`${opening(count(this.pages, 'page'))}: ${this.named.join(', ')}${rest}`];
  }
}
