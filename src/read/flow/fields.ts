// Word's fields: a code, and usually a saved result. A few show something that only their code holds.
import { BLANK } from './blanks.js';
import { shapesOf, TICKED, UNTICKED } from './symbols.js';

/** The state of an old-style form field. */
export interface FormState {
  ticked?: boolean;
  /** The chosen entry of a drop-down list. */
  choice?: string;
}

export const fieldName = (code: string): string => /^\s*([a-z]+)/i.exec(code)?.[1].toUpperCase() ?? '';

/** The address of a link that leaves the document. */
export function linkOfField(code: string): string | undefined {
  const match = /^\s*HYPERLINK\s+(?:"([^"]+)"|([^\s"\\]\S*))/i.exec(code);
  if (!match) return undefined;
  const place = /\\l\s+"([^"]+)"/.exec(code);
  return (match[1] ?? match[2]).replaceAll('\\\\', '\\') + (place ? `#${place[1]}` : '');
}

/** What a field without a saved result shows. */
export function textOfField(code: string, form: FormState | undefined): string {
  switch (fieldName(code)) {
    case 'FORMCHECKBOX':
      return form?.ticked ? TICKED : UNTICKED;
    case 'FORMTEXT':
      return BLANK;
    case 'FORMDROPDOWN':
      return form?.choice ?? '';
    case 'MACROBUTTON':
    case 'GOTOBUTTON':
      return code.replace(/^\s*\S+\s+\S+\s?/, '').trimEnd();
    case 'SYMBOL': {
      const character = Number(/^\s*\S+\s+(\w+)/.exec(code)?.[1]);
      return character >= 32 ? shapesOf(String.fromCharCode(character), /\\f\s+"([^"]+)"/.exec(code)?.[1]) : '';
    }
    case 'EQ':
      return textOfEquation(code.trim().slice(2));
    default:
      return '';
  }
}

/** EQ fields are mostly a tick drawn over a box, a reading printed over its word, or a fraction. */
function textOfEquation(code: string): string {
  if (/\\o/i.test(code) && code.includes('□') && /[√✓✔∨]/.test(code)) return TICKED;
  const reading = /\\s\\up ?\d+\(([^()]*)\)[,;]([^()]*)\)/.exec(code);
  if (reading) return `${reading[2]}(${reading[1]})`;
  return code
    .replace(/\\f\(([^(),;]*)[,;]([^()]*)\)/gi, '$1/$2')
    .replace(/\\\* ?(?:"[^"]*"|\S+)|\\[a-z]+ ?\d*/gi, '')
    .trim();
}
