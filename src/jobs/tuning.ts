import { setFlagsFromString } from 'node:v8';

/**
 * V8's defaults suit a program that runs for hours; a batch spends most of its time warming up. These change while
 * threads run, so only flags that say when to do something belong here: changing --regexp-tier-up crashes V8.
 */
const FLAGS: { usual: string; tuned: string }[] = [
  // Optimizing takes as much CPU as reading a hundred pages, and a quarter less with less inlining.
  { usual: '--max-inlined-bytecode-size-cumulative=920', tuned: '--max-inlined-bytecode-size-cumulative=200' },
  // By default a function is optimized after a millisecond's work, at several times that cost.
  { usual: '--interrupt-budget=67584', tuned: '--interrupt-budget=250000' },
  // Machine code at once.
  { usual: '--no-always-sparkplug', tuned: '--always-sparkplug' },
  // A document's lines outlive a small young generation, and are copied out of it again and again.
  { usual: '--semi-space-growth-factor=2', tuned: '--semi-space-growth-factor=16' },
];

let isTuned = false;

/** It holds for the whole process, and V8 accepts no saved bytecode while tuned, so threads must start untuned. */
export function tune(on: boolean): void {
  if (on !== isTuned) for (const { usual, tuned } of FLAGS) setFlagsFromString(on ? tuned : usual);
  isTuned = on;
}
