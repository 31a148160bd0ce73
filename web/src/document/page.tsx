import { type ComponentChildren, h, type VNode } from 'preact';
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
  /** What is drawn over it, in points. */
  children: ComponentChildren;
}

/** Give it a `key` that changes with the page. */
export function Page({ page, pictures, children }: PageProps): VNode {
  const t = useText();
  const picture = useLoad(
    async ({ signal }) => {
      if (!pictures) return undefined;
      const blob = await pictures.of(page.number, signal);
      signal.throwIfAborted();
      const url = URL.createObjectURL(blob);
      signal.addEventListener('abort', () => URL.revokeObjectURL(url));
      return url;
    },
    [pictures],
  );
  return (
    <>
      <svg class="overlay" viewBox={`0 0 ${page.width} ${page.height}`} role="img" aria-label={t.page(page.number)}>
        {picture.value && nodeOf(shapeOfPicture(page, picture.value))}
        {children}
      </svg>
      {picture.isLoading && <span class="spinner" />}
      {picture.error && <Problem fault={picture.error} onRetry={picture.reload} />}
    </>
  );
}
