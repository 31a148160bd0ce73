const BULLET = /^(?:o|[^\p{L}\p{N}☐☑☒□✓✔✗✘√×])?$/u;
const DECIMAL = /^(\d{1,9})[.)]?$/;

/** Whether a list marker says nothing that any other bullet would not. Boxes and ticks do. */
export const isBullet = (marker: string): boolean => BULLET.test(marker);

/** The number of a marker such as 3. or 3), which Markdown and HTML can draw themselves. */
export const numberOfMarker = (marker: string): string | undefined => DECIMAL.exec(marker)?.[1];

/** How deep each item lies, counting only the items that it is nested in: depths may start late or skip. */
export function nestingOf(items: readonly { depth: number }[]): number[] {
  const open: number[] = [];
  return items.map(({ depth }) => {
    while (open.length > 0 && open[open.length - 1] >= depth) open.pop();
    return open.push(depth) - 1;
  });
}
