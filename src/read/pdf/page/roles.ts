import type { Tag } from '../../../model/page.js';

/** Structure types that hold a block of text. Any other, such as Span or Link, takes its ancestor's. */
const BLOCK_ROLES = new Set(
  'P H H1 H2 H3 H4 H5 H6 Title LI TOCI TD TH Caption BlockQuote Note FENote BibEntry Figure Formula Code'.split(' '),
);
/** These may also stand inside a paragraph. */
const INLINE_ROLES = new Set(['Formula', 'Code', 'Figure']);
/** A paragraph in one of these is known by it. */
const CELL_ROLES = new Set(['TD', 'TH', 'LI', 'TOCI', 'Note', 'FENote', 'Caption']);

export const isBlockRole = (role: string): boolean => BLOCK_ROLES.has(role);

/** The tag for what a structure element holds, given the tag of the element around it. */
export function tagWithin(outer: Tag | undefined, role: string): Tag | undefined {
  if (!isBlockRole(role)) return outer;
  if (outer && (INLINE_ROLES.has(role) || (role === 'P' && CELL_ROLES.has(outer.role)))) return outer;
  return { role };
}
