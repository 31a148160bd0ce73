import type { ComponentChildren, VNode } from 'preact';
import type { Warning } from '../../../src/model/warnings.js';
import type { Fault } from '../../../src/server/workbench/protocol.js';
import type { Progress } from '../lib/api.js';
import { useText } from '../text/index.js';
import { Icon, IconButton } from './icon.js';

/** Their messages add nothing for someone who is not at the command line. */
const SAID_IN_FULL = ['password-required', 'wrong-password', 'empty-file', 'offline'];

/** What a code means in the user's language, and then the particulars as the server gave them. */
export function Cause({ code, message }: Fault): VNode {
  const meaning = useText().codes[code];
  return (
    <span class="cause">
      {meaning && <strong>{meaning} </strong>}
      {!(meaning && SAID_IN_FULL.includes(code)) && message}
    </span>
  );
}

interface ProblemProps {
  fault: Fault;
  onRetry?(): void;
  onDismiss?(): void;
}

export function Problem({ fault, onRetry, onDismiss }: ProblemProps): VNode {
  const t = useText();
  return (
    <div class="notice error" role="alert">
      <Icon name="warning" />
      <Cause code={fault.code} message={fault.message} />
      {onRetry && (
        <button type="button" onClick={onRetry}>
          {t.retry}
        </button>
      )}
      {onDismiss && <IconButton icon="close" label={t.close} onClick={onDismiss} />}
    </div>
  );
}

export function Warnings({ warnings }: { warnings: readonly Warning[] }): VNode | null {
  const t = useText();
  if (warnings.length === 0) return null;
  return (
    <ul class="notice warning" aria-label={t.warnings}>
      {warnings.map(({ code, message, page }, i) => (
        <li key={i}>
          <Cause code={code} message={page ? `${t.page(page)}: ${message}` : message} />
        </li>
      ))}
    </ul>
  );
}

export function Busy({ label, progress }: { label: string; progress?: Progress }): VNode {
  const known = progress && progress.total > 1 ? progress : undefined;
  return (
    <div class="busy" role="status">
      {known ? <progress max={known.total} value={known.done} aria-label={label} /> : <span class="spinner" />}
      {label}
      {known && <span class="count">{`${Math.floor(known.done)} / ${known.total}`}</span>}
    </div>
  );
}

export const Empty = ({ children }: { children: ComponentChildren }): VNode => <div class="empty">{children}</div>;
