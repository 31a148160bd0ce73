/** Begins the name of all that docstitch keeps for itself in a user's folder. */
export const OWN_PREFIX = '.docstitch-';
export const STAGING_PREFIX = `${OWN_PREFIX}tmp-`;
/** Of an output folder. That of a single output file is followed by a hyphen and the file's name. */
export const JOURNAL_NAME = `${OWN_PREFIX}resume`;
