import { u16 } from '../container/bytes.js';
import type { FormState } from '../flow/fields.js';
import { countedString } from './binary.js';

const TEXT_FIELD = 0;
const AS_DEFAULT = 25;
/** A format, two help texts and two macros' names stand before a list's entries. */
const UNUSED_STRINGS = 5;

/** The state of a tick box or drop-down list ("FFData"). */
export function formStateOf(data: Buffer): FormState {
  const flags = u16(data, 4);
  if ((flags & 3) === TEXT_FIELD) return {};
  const after = (at: number): number => at + 2 + 2 * u16(data, at);
  let at = after(10) + 2;
  const stated = (flags >> 2) & 0x1f;
  const result = stated === AS_DEFAULT ? u16(data, at) : stated;
  at += 2;
  for (let index = 0; index < UNUSED_STRINGS; index++) at = after(at) + 2;
  const count = u16(data, at + 2);
  at += 6;
  for (let index = 0; index < result; index++) at = after(at);
  return { ticked: result === 1, choice: result < count ? countedString(data, at) : undefined };
}
