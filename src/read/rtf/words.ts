// Control words that stand for a character, or that say whether their group is read.
export const CHARACTERS = new Map(
  Object.entries({
    tab: '\t',
    line: '\n',
    page: '\n',
    column: '\n',
    emdash: '—',
    endash: '–',
    emspace: '\u2003',
    enspace: '\u2002',
    qmspace: '\u2005',
    bullet: '•',
    lquote: '‘',
    rquote: '’',
    ldblquote: '“',
    rdblquote: '”',
    zwj: '\u200d',
    zwnj: '\u200c',
    '~': '\u00a0',
    _: '-',
    pmartabqr: '\t',
    pmartabqc: '\t',
  }),
);
export const MAC_ROMAN = 10000;
/** Copies for older readers, index entries, and the like. */
export const UNREAD = new Set([
  'nonshppict',
  'shprslt',
  'nonesttables',
  'xe',
  'tc',
  'tcn',
  'pn',
  'ftnsep',
  'ftnsepc',
  'aftnsep',
  'aftnsepc',
  'revtbl',
  'filetbl',
]);
/** Groups that a star marks as optional, but that hold content. */
export const ENTERED = new Set(['fldinst', 'shpinst', 'shppict', 'nesttableprops', 'ud', 'do', 'shp', 'shpgrp']);
export const FURNITURE = /^(header|footer)([lrf]?)$/;
