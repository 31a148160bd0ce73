import type { Tag } from '../../../model/page.js';

/** Structure types that hold a block of text. Any other, such as Span or Link, takes its ancestor's. */
const BLOCK_ROLE = /^(?:P|H[1-6]?|Title|LI|TOCI|TD|TH|Caption|BlockQuote|Note|FENote|BibEntry|Figure|Formula|Code)$/;
/** These may also stand inside a paragraph. */
const INLINE_ROLE = /^(?:Formula|Code|Figure)$/;
/** A paragraph in one of these is known by it. */
const CELL_ROLE = /^(?:TD|TH|LI|TOCI|Note|FENote|Caption)$/;

export const isBlockRole = (role: string): boolean => BLOCK_ROLE.test(role);

/** The tag for what a structure element holds, given the tag of the element around it. */
export function tagWithin(outer: Tag | undefined, role: string): Tag | undefined {
  if (!isBlockRole(role)) return outer;
  if (outer && (INLINE_ROLE.test(role) || (role === 'P' && CELL_ROLE.test(outer.role)))) return outer;
  return { role };
}
