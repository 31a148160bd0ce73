// Tells whether the process that made a staging folder or a lock still runs, on a disk that machines may share.
// Its name ends in the holder's id, and the holder keeps touching it.
import { existsSync, readlinkSync, utimesSync } from 'node:fs';
import { hostname, uptime } from 'node:os';
import { stampOf } from '../stamp.js';

export const TOUCH_EVERY_MS = 2000;
const PID_NAMESPACE = '/proc/self/ns/pid';

/** Differs wherever process ids mean other processes: on another machine, or in another container. */
const MACHINE = stampOf(hostname() + (existsSync(PID_NAMESPACE) ? readlinkSync(PID_NAMESPACE) : ''));

export const THIS_HOLDER = `${MACHINE}.${process.pid}`;

/** Touches `path` until the returned function is called. */
export function keepTouching(path: string): () => void {
  const timer = setInterval(() => {
    try {
      utimesSync(path, new Date(), new Date());
    } catch {
      // It was deleted, or the disk is away. The next write reports that.
    }
  }, TOUCH_EVERY_MS).unref();
  return () => clearInterval(timer);
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/** `touched` is the last touch, in milliseconds. Of a holder `elsewhere`, only further touches can tell. */
export function stateOfHolder(holder: string, touched: number): 'running' | 'ended' | 'elsewhere' {
  const [machine, pid] = holder.split('.');
  if (machine !== MACHINE) return 'elsewhere';
  if (!isRunning(Number(pid))) return 'ended';
  // After a reboot, another process may have its id.
  return touched < Date.now() - 1000 * uptime() ? 'ended' : 'running';
}
