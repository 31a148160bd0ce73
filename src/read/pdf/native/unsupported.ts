/** Something that this engine cannot read exactly, and leaves to PDFium. */
export class Unsupported extends Error {
  /** Whether content is lost whichever engine reads it. */
  readonly isDamage: boolean;

  constructor(what: string, isDamage = false) {
    super(what);
    this.isDamage = isDamage;
  }
}
