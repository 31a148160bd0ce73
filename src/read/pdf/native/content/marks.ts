// Marked content: tags, artifacts, layers and replacement text.
import { DocstitchError } from '../../../../model/errors.js';
import type { AltText, Tag } from '../../../../model/page.js';
import { type Drawing, Trait } from '../../page/drawing.js';
import { type Lexer, Token } from '../file/lexer.js';
import { textOf } from '../file/objects.js';
import { replaceText } from './actual-text.js';

const MAX_OPEN_MARKS = 1_000_000;

export interface MarkProperties {
  /** The marked-content id, or -1. */
  id: number;
  actualText: string;
}

export const NO_PROPERTIES: MarkProperties = { id: -1, actualText: '' };

/** From a dictionary in the content, whose opening has been read. */
export function readMarkProperties(lexer: Lexer): MarkProperties {
  const properties = { id: -1, actualText: '' };
  while (lexer.nextKey()) {
    if (lexer.name === 'MCID') properties.id = lexer.nextNumber() | 0;
    else if (lexer.name !== 'ActualText') lexer.skipValue();
    else if (lexer.next() === Token.string) properties.actualText = textOf(lexer.takeString());
  }
  return properties;
}

/** An open sequence, with what it takes from those around it. */
export class Mark {
  readonly traits: number;
  tag: Tag | undefined;
  altText: AltText | undefined;
  private readonly outer: Mark | undefined;
  private readonly depth: number;
  private readonly actualText: string;
  private readonly firstGlyph: number;

  constructor(outer?: Mark, traits = 0, actualText = '', firstGlyph = 0) {
    this.traits = (outer?.traits ?? 0) | traits;
    this.tag = outer?.tag;
    this.altText = outer?.altText;
    this.outer = outer;
    this.depth = outer ? outer.depth + 1 : 0;
    this.actualText = outer?.actualText || actualText;
    this.firstGlyph = firstGlyph;
  }

  open(kind: string, isHidden: boolean, actualText: string, firstGlyph: number): Mark {
    if (this.depth > MAX_OPEN_MARKS)
      throw new DocstitchError('limit-exceeded', `its tags are nested over ${MAX_OPEN_MARKS} deep`);
    const traits = (kind === 'Artifact' ? Trait.artifact : 0) | (isHidden ? Trait.concealed : 0);
    return new Mark(this, traits, actualText, firstGlyph);
  }

  /** Returns the sequence around it. The outermost replacement text stands for all that it holds. */
  close(drawing: Drawing): Mark {
    if (this.actualText && !this.outer?.actualText) replaceText(drawing, this.firstGlyph, this.actualText);
    return this.outer ?? this;
  }
}
