// Invisible text is the page's text where it lies over a scan, or over lettering turned into outlines or cut
// out of a gradient.
import { type Box, holdsMiddleOf, holdsPoint } from '../../../model/geometry.js';
import { type Drawing, Trait } from './drawing.js';
import { GRADIENT_COLOR } from './paint.js';

/** With more pictures and shapes than this, a page is judged as a whole rather than picture by picture. */
const MAX_PICTURES = 256;

/** The pictures and outlines that have more invisible text over them than visible. */
function findScans({ glyphs, count, styles, view, images, shapes }: Drawing): Box[] {
  const page = { x0: 0, y0: 0, x1: view.width, y1: view.height };
  const pictures: Box[] = [
    ...images,
    ...shapes.filter((shape) => shape.kind === 'path' || shape.color === GRADIENT_COLOR),
  ];
  return (pictures.length > MAX_PICTURES ? [page] : pictures).filter((picture) => {
    let balance = 0;
    for (let i = 0; i < count; i++) {
      const { dx, dy, size, traits } = styles[glyphs.style[i]];
      const isOver = holdsPoint(picture, glyphs.x[i] + ((dx + dy) * size) / 4, glyphs.y[i] + ((dy - dx) * size) / 4);
      if (isOver) balance += traits & Trait.invisible ? 1 : -1;
    }
    return balance > 0;
  });
}

/** Gives a test of whether an invisible word in a box belongs to the text layer of a scan. */
export function textLayerOf(drawing: Drawing): (box: Box) => boolean {
  let scans: Box[] | undefined;
  return (box) => {
    scans ??= findScans(drawing);
    return scans.some((scan) => holdsMiddleOf(scan, box));
  };
}
