// V8's defaults suit a program that runs for hours, but a batch spends most of its time warming up.
import { setFlagsFromString } from 'node:v8';

interface Flag {
  name: string;
  usual: number | boolean;
  tuned: number | boolean;
  /** The first and last major versions of Node known to have it. V8 prints an error for a flag that it lacks. */
  nodes: [first: number, last: number];
}

/** These change while threads run, so only flags that say when to do something are safe: --regexp-tier-up crashes V8. */
const FLAGS: Flag[] = [
  // Optimizing takes as much CPU as reading a hundred pages, and a quarter less with less inlining.
  { name: 'max-inlined-bytecode-size-cumulative', usual: 920, tuned: 200, nodes: [20, 24] },
  // By default a function is optimized after a millisecond's work, at several times that cost.
  { name: 'interrupt-budget', usual: 67584, tuned: 800000, nodes: [20, 20] },
  { name: 'invocation-count-for-turbofan', usual: 3000, tuned: 12000, nodes: [22, 24] },
  // Compile to unoptimized machine code at once, instead of interpreting.
  { name: 'always-sparkplug', usual: false, tuned: true, nodes: [20, 24] },
  // A document's lines outlive a small young generation, and are copied out of it again and again.
  { name: 'semi-space-growth-factor', usual: 2, tuned: 16, nodes: [20, 24] },
];

const NODE_MAJOR = Number.parseInt(process.versions.node, 10);

let isTuned = false;

/** Sets the flags for the whole process. Turn it off while a thread starts: V8 rejects Node's own code cache while tuned. */
export function tune(on: boolean): void {
  if (on === isTuned) return;
  isTuned = on;
  for (const { name, usual, tuned, nodes } of FLAGS) {
    if (NODE_MAJOR < nodes[0] || NODE_MAJOR > nodes[1]) continue;
    const value = on ? tuned : usual;
    setFlagsFromString(typeof value === 'number' ? `--${name}=${value}` : `--${value ? '' : 'no-'}${name}`);
  }
}
