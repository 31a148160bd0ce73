// Scrolls a pane to something and keeps it there. Content that comes into view takes its real height a moment later,
// and would otherwise push it out again.

const MARGIN_PIXELS = 16;
const USER_EVENTS = ['wheel', 'pointerdown', 'keydown'];

/** How far down a pane is: the `data-index` of the element at its top, and the share of that element above it. */
export interface Bookmark {
  index: number;
  share: number;
}

const holds = new WeakMap<Element, AbortController>();

/** Calls `adjust` now and whenever the pane's content changes size, until it is scrolled otherwise or held anew. */
function hold(scroller: Element, adjust: () => void): void {
  holds.get(scroller)?.abort();
  const released = new AbortController();
  holds.set(scroller, released);
  const { signal } = released;
  let last = { top: 0, height: 0 };
  const settle = (): void => {
    adjust();
    last = { top: scroller.scrollTop, height: scroller.scrollHeight };
  };
  const observer = new ResizeObserver(settle);
  for (const each of [scroller, ...scroller.children]) observer.observe(each);
  signal.addEventListener('abort', () => observer.disconnect());
  for (const type of USER_EVENTS) scroller.addEventListener(type, () => released.abort(), { signal, passive: true });
  const isScrolled = (): boolean => scroller.scrollHeight === last.height && scroller.scrollTop !== last.top;
  scroller.addEventListener('scroll', () => isScrolled() && released.abort(), { signal });
  settle();
}

/** How far to scroll along one axis: not at all if the span shows, else to its middle or, if it is too long, its start. */
function shiftFor([start, end]: number[], [from, to]: number[]): number {
  if (start >= from && end <= to) return 0;
  return start - from - Math.max(MARGIN_PIXELS, (to - from - (end - start)) / 2);
}

/** Keeps in view all that `selector` finds in the pane or, if that is too much, the last of it. */
export function keepInView(scroller: Element | null, selector: string): void {
  if (!scroller) return;
  hold(scroller, () => {
    const all = Array.from(scroller.querySelectorAll(selector), (element) => element.getBoundingClientRect());
    const last = all.at(-1);
    if (!last) return;
    const { top, left } = scroller.getBoundingClientRect();
    const whole = [Math.min(...all.map((box) => box.top)), Math.max(...all.map((box) => box.bottom))];
    const down = whole[1] - whole[0] < scroller.clientHeight ? whole : [last.top, last.bottom];
    scroller.scrollTop += shiftFor(down, [top, top + scroller.clientHeight]);
    scroller.scrollLeft += shiftFor([last.left, last.right], [left, left + scroller.clientWidth]);
  });
}

/** Nothing at the very top. */
export function bookmarkOf(scroller: Element): Bookmark | undefined {
  const { top } = scroller.getBoundingClientRect();
  for (const element of scroller.scrollTop > 0 ? scroller.querySelectorAll<HTMLElement>('[data-index]') : []) {
    const box = element.getBoundingClientRect();
    if (box.bottom > top) return { index: Number(element.dataset.index), share: (top - box.top) / box.height };
  }
  return undefined;
}

export function keepAt(scroller: Element | null, bookmark: Bookmark | undefined): void {
  if (!scroller || !bookmark) return;
  hold(scroller, () => {
    const box = scroller.querySelector(`[data-index="${bookmark.index}"]`)?.getBoundingClientRect();
    if (box) scroller.scrollTop += box.top + bookmark.share * box.height - scroller.getBoundingClientRect().top;
  });
}
