// The file's header ("FIB"), which says where everything else is.
import { DocstitchError } from '../../model/errors.js';
import { NO_BYTES, slice, u16, u32 } from '../container/bytes.js';
import type { CompoundFile } from '../container/compound.js';
import { modernised } from './word6.js';

/** Each structure's place in the header's list of offsets and lengths. */
const STRUCTURES = {
  styles: 1,
  footnoteReferences: 2,
  footnoteTexts: 3,
  commentReferences: 4,
  commentTexts: 5,
  sections: 6,
  headerTexts: 11,
  characterPages: 12,
  paragraphPages: 13,
  fonts: 15,
  settings: 31,
  pieces: 33,
  bodyShapes: 40,
  headerShapes: 41,
  endnoteReferences: 46,
  endnoteTexts: 47,
  drawings: 50,
  bodyBoxTexts: 56,
  headerBoxTexts: 58,
  lists: 73,
  listUses: 74,
};

/** Where Word 6 lists those of the later structures that it has. */
const OLD_ENTRIES: Partial<Record<keyof typeof STRUCTURES, number>> = { endnoteReferences: 466, endnoteTexts: 474 };

/** The stories, in the order in which their text is stored. */
const STORIES = ['body', 'footnote', 'header', 'macro', 'comment', 'endnote', 'bodyBox', 'headerBox'] as const;
export type StoryName = (typeof STORIES)[number];

const WORD_6_VERSIONS = { first: 101, last: 105 };
const FLAGS = { fastSaved: 0x4, encrypted: 0x100, secondTable: 0x200, wide: 0x1000 };

export class WordStreams {
  readonly main: Buffer;
  /** Pictures, form fields, and properties too long for their page. */
  readonly data: Buffer;
  /** Word 6 or 95. */
  readonly isOld: boolean;
  readonly isFastSaved: boolean;
  /** Whether a character takes two bytes, unless its piece says otherwise. */
  readonly isWide: boolean;
  private readonly table: Buffer;

  constructor(readonly file: CompoundFile) {
    const main = file.read('WordDocument') ?? NO_BYTES;
    if (main.length < 512)
      throw new DocstitchError('damaged-file', 'the Word file has lost the stream that holds its text');
    const [version, flags] = [u16(main, 2), u16(main, 10)];
    this.main = main;
    this.isOld = version >= WORD_6_VERSIONS.first && version <= WORD_6_VERSIONS.last;
    if (this.isOld && flags & FLAGS.encrypted)
      throw new DocstitchError('unsupported-encryption', 'it is an encrypted Word 6 or 95 file');
    this.isFastSaved = (flags & FLAGS.fastSaved) !== 0;
    this.isWide = !this.isOld || (flags & FLAGS.wide) !== 0;
    this.table = this.isOld ? main : (file.read(flags & FLAGS.secondTable ? '1Table' : '0Table') ?? NO_BYTES);
    this.data = file.read('Data') ?? NO_BYTES;
  }

  structure(name: keyof typeof STRUCTURES): Buffer {
    return slice(this.from(name), 0, u32(this.main, this.entryOf(name) + 4));
  }

  /** A list of properties in Word 97's codes. */
  properties(stored: Buffer): Buffer {
    return this.isOld ? modernised(stored) : stored;
  }

  /** From a structure's start to the end of its stream, for one that runs past its stated length. */
  from(name: keyof typeof STRUCTURES): Buffer {
    const entry = this.entryOf(name);
    if (this.isOld && STRUCTURES[name] > STRUCTURES.pieces && !(name in OLD_ENTRIES)) return NO_BYTES;
    return u32(this.main, entry + 4) ? this.table.subarray(u32(this.main, entry)) : NO_BYTES;
  }

  /** In characters from the start of the text. */
  story(name: StoryName): { start: number; end: number } {
    const lengthOf = (index: number): number => u32(this.main, (this.isOld ? 52 : 76) + 4 * index);
    const index = STORIES.indexOf(name);
    let start = 0;
    for (let before = 0; before < index; before++) start += lengthOf(before);
    return { start, end: start + lengthOf(index) };
  }

  private entryOf(name: keyof typeof STRUCTURES): number {
    return this.isOld ? (OLD_ENTRIES[name] ?? 88 + 8 * STRUCTURES[name]) : 154 + 8 * STRUCTURES[name];
  }
}
