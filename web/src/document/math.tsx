import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';

/** LaTeX, shown as it is written until KaTeX has been loaded and has made MathML of it. */
export function MathRun({ latex }: { latex: string }): VNode {
  const target = useRef<HTMLSpanElement>(null);
  const [shown, setShown] = useState<string>();
  useEffect(() => {
    import('katex')
      .then(({ render }) => {
        if (!target.current) return;
        render(latex, target.current, { output: 'mathml', displayMode: latex.includes('\\tag'), strict: 'ignore' });
        setShown(latex);
      })
      .catch(() => setShown(undefined));
  }, [latex]);
  return (
    <span title={latex}>
      <span ref={target} hidden={shown !== latex} />
      {shown !== latex && <span class="run-math">{latex}</span>}
    </span>
  );
}
