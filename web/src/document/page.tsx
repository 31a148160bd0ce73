import { type ComponentChildren, h, type VNode } from 'preact';
import { type Box, heightOf, widthOf } from '../../../src/model/geometry.js';
import { type Shape, shapeOfPicture } from '../../../src/write/inspect/overlay.js';
import type { JsonPage } from '../../../src/write/json/form.js';
import { useLoad } from '../lib/use-load.js';
import { useText } from '../text/index.js';
import { Problem } from '../ui/notice.js';
import type { Pictures } from './pictures.js';

export const nodeOf = (shape: Shape | string): ComponentChildren =>
  typeof shape === 'string' ? shape : h(shape.tag, shape.attributes, ...shape.children.map(nodeOf));

interface PageProps {
  page: JsonPage;
  pictures?: Pictures;
  zoom?: number;
  /** The part to show. By default, all. */
  crop?: Box;
  /** What is drawn over it, in points. */
  children?: ComponentChildren;
}

/** From this zoom on, the usual picture would look blurred. */
const SHARP_FROM = 2;

/** Where on its page a pointer event happened, as a box of no size. */
export function pointOf({ currentTarget, clientX, clientY }: MouseEvent): Box {
  const matrix = (currentTarget as SVGGraphicsElement).getScreenCTM()?.inverse();
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(matrix);
  return { x0: x, y0: y, x1: x, y1: y };
}

/** Give it a `key` that changes with the page. */
export function Page({ page, pictures, zoom = 1, crop, children }: PageProps): VNode {
  const t = useText();
  const isSharp = zoom >= SHARP_FROM;
  const shown = crop ?? { x0: 0, y0: 0, x1: page.width, y1: page.height };
  const picture = useLoad(
    async ({ signal }) => {
      if (!pictures) return undefined;
      const blob = await pictures.of(page.number, isSharp, signal);
      signal.throwIfAborted();
      const url = URL.createObjectURL(blob);
      signal.addEventListener('abort', () => URL.revokeObjectURL(url));
      return url;
    },
    [pictures, isSharp],
  );
  return (
    <>
      <svg
        class="overlay"
        viewBox={[shown.x0, shown.y0, widthOf(shown), heightOf(shown)].join(' ')}
        role="img"
        aria-label={t.page(page.number)}
      >
        {picture.value && nodeOf(shapeOfPicture(page, picture.value))}
        {children}
      </svg>
      {picture.isLoading && <span class="spinner" />}
      {picture.error && <Problem fault={picture.error} onRetry={picture.reload} />}
    </>
  );
}
