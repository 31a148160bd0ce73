/** Every warning's code, with what it means. */
export const WARNING_CODES = {
  'damaged-page': 'A page could not be read, or only in part.',
  'damaged-content': 'A part of the file is broken; the rest was read.',
  'no-text': 'A page or file has no text that could be read.',
  'garbled-text': 'A font does not say which characters it draws, so some text is wrong or missing.',
  'hidden-content': 'Hidden text, rows, columns or sheets were left out.',
  'skipped-content': 'Something was not read, such as an embedded object or a formula with no saved result.',
  'limit-reached': 'A limit was reached, and part of the content was left out or read more simply.',
  'pages-out-of-range': 'Some of the pages asked for do not exist.',
  'doubtful-page': 'A page may be misread. Check it against the original.',
  'low-confidence': 'OCR is unsure of much of a page.',
  'unknown-option': 'An option is not known, and was ignored.',
  'ignored-option': 'An option, module or setting has no effect, or not the one asked for.',
  'file-moved-aside': 'A file stood where a result belongs, and was renamed to keep it.',
  'unknown-report-type': 'A report matches no type of the profile.',
  'label-typo': 'A label was mapped to a key that it matches but for one character.',
  'conflicting-values': 'A key has different values in one report or row.',
  'missing-required': 'A report lacks a required key.',
  'ambiguous-value': 'A date or number can be read in more than one way.',
  'unparsed-value': 'A value is not of the type that its key has.',
  'stale-correction': 'A correction was made to a file that has changed since.',
  'example-not-found': 'A value of an example row stands nowhere in its report.',
  'unused-example': 'An example row could not be used.',
} as const;

export type WarningCode = keyof typeof WARNING_CODES;

/** Warnings by reason: the code, and the message with a `{name}` for each parameter. */
export type Catalogue = Record<string, readonly [code: WarningCode, template: string]>;
