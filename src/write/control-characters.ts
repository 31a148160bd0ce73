// A document's control characters, such as the escape that begins a terminal's commands, never reach an output as such.

/** All but tab, line feed, carriage return and the form feed that marks a page in plain text. */
const CONTROL = /[^\P{Cc}\t\n\r\f]/gu;

/** Drops them from text. One that breaks a line becomes a space. */
export const withoutControls = (text: string): string =>
  text.replace(CONTROL, (control) => (control === '\v' || control === '\u0085' ? ' ' : ''));

/** Spells out those that `JSON.stringify` leaves as they are. The data stays the same. */
export const withEscapedControls = (json: string): string =>
  json.replace(/[\u007f-\u009f]/g, (control) => `\\u00${control.charCodeAt(0).toString(16)}`);

/** The pieces of a file's text, made safe in the way that suits the file's name. */
export function* terminalSafe(pieces: Iterable<string>, name: string): Iterable<string> {
  const makeSafe = /\.jsonl?$/.test(name) ? withEscapedControls : withoutControls;
  for (const piece of pieces) yield makeSafe(piece);
}
