import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';

interface LazyProps {
  /** Its height in pixels until it has been seen. Without one, the parent gives it a size. */
  estimate?: number;
  isForced?: boolean;
  render(): VNode | VNode[];
}

/** Has content only while it is near the visible part of its `.scroller`, so that a long document stays light. */
export function Lazy({ estimate, isForced, render }: LazyProps): VNode {
  const box = useRef<HTMLDivElement>(null);
  const height = useRef(estimate);
  const [isNear, setNear] = useState(false);
  useEffect(() => {
    const element = box.current as HTMLDivElement;
    const observer = new IntersectionObserver((entries) => setNear(entries[entries.length - 1].isIntersecting), {
      root: element.closest('.scroller'),
      rootMargin: '80% 0px',
    });
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  const isShown = isNear || isForced;
  if (!isShown && estimate && box.current?.firstChild) height.current = box.current.offsetHeight;
  return (
    <div ref={box} class="lazy" style={{ height: isShown || !estimate ? '' : `${height.current}px` }}>
      {isShown && render()}
    </div>
  );
}
