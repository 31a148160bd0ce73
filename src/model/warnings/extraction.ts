// Warnings of extraction. One about a field has its key, or else its label, as the parameter `key`.
import type { Catalogue } from './codes.js';

export const EXTRACTION_WARNINGS = {
  'unknown-title': ['unknown-report-type', 'the title "{title}" is of no type in the profile'],
  'untitled-report': ['unknown-report-type', 'it has no title, and not the keys of any type in the profile'],
  'label-typo': ['label-typo', '"{label}" was taken for "{meant}" ({key})'],
  'missing-required': ['missing-required', '{key} has no value'],
  'conflict-in-report': ['conflicting-values', '{key} has {count} values: {values}'],
  'conflict-in-type': ['conflicting-values', '{key} has {count} values in reports of type {type}'],
  'conflict-in-matches': [
    'conflicting-values',
    '{key} matches {count} texts: {values}; the most frequent was taken, unless the profile sets repeat',
  ],
  'ambiguous-date': ['ambiguous-value', '{key} "{value}" may be {readings}; say which with dateOrder in the profile'],
  'ambiguous-number': [
    'ambiguous-value',
    '{key} "{value}" may be {readings}; say which with decimalMark in the profile',
  ],
  'ambiguous-scale': [
    'ambiguous-value',
    '{key} "{value}" ends in a letter that may be a unit or a scale; type: quantity reads it as a unit',
  ],
  'too-many-digits': [
    'unparsed-value',
    '{key} "{value}" has more digits than a number holds; give the key the type text',
  ],
  'wrong-type': ['unparsed-value', '{key} "{value}" is not a {type}'],
  'file-changed': ['stale-correction', '{key} was not corrected to "{value}": the file has changed since'],
  'reports-changed': [
    'stale-correction',
    '{key} was not corrected to "{value}": the file is now split into other reports',
  ],
  'item-not-found': ['stale-correction', '{key} was not corrected to "{value}": its item table is now read otherwise'],
  'example-not-found': ['example-not-found', '{key} was typed as "{value}", which the report does not have'],
  'example-nearly-found': ['example-not-found', '{key} was typed as "{value}", but the report has "{nearest}"'],
  'example-without-file': ['unused-example', 'no file that was read has this name'],
  'example-of-many-files': ['unused-example', 'this name fits several files ({files}); add its folder and extension'],
  'example-without-report': ['unused-example', 'the file has no report {report}, and no other with these values'],
  'example-without-text': ['unused-example', 'the file has no text'],
  'example-repeated': [
    'unused-example',
    'several rows are about one report, and only the first is used; number the reports in a column "report"',
  ],
  'example-not-split': [
    'unused-example',
    'reports {first} and {report} were read as one, so only the row for report {first} is used',
  ],
  'unused-pivot': ['ignored-option', 'no item table has both the headings "{item}" and "{value}"'],
  'file-not-learned': ['skipped-content', 'it could not be read: {cause}'],
} as const satisfies Catalogue;
