// Whether text that is painted with nothing, or in white, is there to be read.
import { type Box, holdsMiddleOf, holdsPoint, sharedArea } from '../../../model/geometry.js';
import { type Drawing, Trait } from './drawing.js';
import { WHITE } from './path.js';

/** With more pictures and shapes than this, a page is judged as a whole rather than word by word. */
const MAX_BACKDROPS = 256;

export class Visibility {
  private readonly drawing: Drawing;
  private readonly backdrops: Box[];
  private scans: Box[] | undefined;

  constructor(drawing: Drawing, images: Box[]) {
    this.drawing = drawing;
    this.backdrops = images.concat(drawing.shapes.filter((shape) => shape.color !== WHITE));
  }

  hides(box: Box, traits: number): boolean {
    const { backdrops } = this;
    if (traits & Trait.invisible) {
      this.scans ??= this.findScans();
      return !this.scans.some((scan) => holdsMiddleOf(scan, box));
    }
    if (!(traits & Trait.white) || backdrops.length > MAX_BACKDROPS) return false;
    return !backdrops.some((backdrop) => sharedArea(backdrop, box) > 0);
  }

  /** A scan, or lettering turned into outlines, has more invisible text over it than visible. */
  private findScans(): Box[] {
    const { glyphs, count, styles, view, images, shapes } = this.drawing;
    const page = { x0: 0, y0: 0, x1: view.width, y1: view.height };
    const pictures = images.concat(shapes.filter((shape) => shape.kind === 'path'));
    return (pictures.length > MAX_BACKDROPS ? [page] : pictures).filter((picture) => {
      let balance = 0;
      for (let i = 0; i < count; i++) {
        const { dx, dy, size, traits } = styles[glyphs.style[i]];
        const isOver = holdsPoint(picture, glyphs.x[i] + ((dx + dy) * size) / 4, glyphs.y[i] + ((dy - dx) * size) / 4);
        if (isOver) balance += traits & Trait.invisible ? 1 : -1;
      }
      return balance > 0;
    });
  }
}
