import type { ComponentChildren, VNode } from 'preact';
import type { Warning } from '../../../src/model/warnings.js';
import type { Fault, LeftOut } from '../../../src/server/workbench/protocol.js';
import type { Progress } from '../lib/api.js';
import { textOfWarning, useText } from '../text/index.js';
import { Icon, IconButton } from './icon.js';

/** Their messages add nothing to what the page says itself, or name a flag of the command line. */
const SAID_IN_FULL = [
  'password-required',
  'wrong-password',
  'unknown-encoding',
  'empty-file',
  'offline',
  'edit-conflict',
];

/** What a code means in the user's language, and under it the particulars as the server gave them. */
export function Cause({ code, message }: Fault): VNode {
  const t = useText();
  const meaning = t.codes[code];
  return (
    <div class="cause">
      {meaning ?? message}
      {meaning && message && !SAID_IN_FULL.includes(code) && (
        <details open={code.startsWith('invalid-')}>
          <summary>{t.particulars}</summary>
          {message}
        </details>
      )}
    </div>
  );
}

export const WarningText = ({ warning }: { warning: Warning }): VNode => (
  <span class="cause" title={`${warning.params?.cause ?? ''}`}>
    {textOfWarning(warning, useText())}
  </span>
);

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
      {warnings.map((warning, i) => (
        <li key={i}>
          <WarningText warning={warning} />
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

/** Files, each perhaps with a warning, folded under a title. */
export function FileNotes({ title, notes }: { title: string; notes: readonly LeftOut[] }): VNode | null {
  const t = useText();
  if (notes.length === 0) return null;
  const lines = notes.map(({ name, warning }) => (warning ? `${name}: ${textOfWarning(warning, t)}` : name));
  return (
    <details class="notice left-out">
      <summary>{title}</summary>
      <pre>{lines.join('\n')}</pre>
    </details>
  );
}
