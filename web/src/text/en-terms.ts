// Where the server's own English would name a flag or an option that the page has a control for.
import type { Reason } from '../../../src/model/warnings.js';

export const codes: Record<string, string | undefined> = {
  offline: 'The server does not answer. Is “docstitch serve” still running?',
  'no-documents': 'There are no documents in that folder or zip.',
  'one-document': 'Drop one file to convert. For many, use Extract or the command line.',
  'password-required': 'The file is encrypted, and needs its password.',
  'wrong-password': 'The password does not open the file.',
  'unknown-encoding': 'The text cannot be read in this encoding. Choose the one that it was saved in.',
  'not-utf8': 'The file is not in UTF-8; save it so.',
  'edit-conflict': 'The profile has just been changed in another tab, so this change was not made. Make it again.',
};

export const reasons: Record<string, string | undefined> = {
  'hidden-left-out': 'hidden content was left out ({places}); turn on “Hidden content” to read it',
  'picture-text-unread': 'a picture on page {page} seems to hold text that was not read; “OCR on every page” reads it',
  'utf8-read-otherwise': 'it was read as {encoding}, but is valid UTF-8; set its encoding back to UTF-8',
  'ambiguous-date': '{key} "{value}" may be {readings}; choose its date order in the Profile tab',
  'ambiguous-number': '{key} "{value}" may be {readings}; choose its decimal mark in the Profile tab',
  'ambiguous-scale':
    '{key} "{value}" ends in a letter that may be a unit or a scale; the type Quantity reads it as a unit',
} satisfies Partial<Record<Reason, string>>;
