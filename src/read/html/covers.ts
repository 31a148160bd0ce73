// Opaque positioned boxes, and the text under them. Text is hidden only where the styles alone say that it is wholly covered:
// under a box that fills its container, or in a box whose stated place and size lie within a cover's.
import { type Box, heightOf, sharedArea, widthOf } from '../../model/geometry.js';
import { pointsOf } from '../drawing/lengths.js';
import { holds, MOST_COVERS, THICKEST_RULE } from '../flow/covers.js';
import { parseColor } from './colors.js';
import type { Declarations } from './style-sheet.js';

const SIDES = ['top', 'right', 'bottom', 'left'] as const;
/** Properties that move, cut or blend a box, or that change it with time. */
const UNSURE =
  /^(?:-\w+-)?(?:transform|translate|scale|rotate|clip|mask|filter|mix-blend|animation|transition|max-|margin)/;
const NO_EFFECT = /^(?:none|auto|normal|0[a-z]*)$/;
/** Points for a line of text whose box states no height: enough to tell whether it starts under a cover. */
const LINE_HEIGHT = 12;

export const isPositioned = ({ position }: Declarations): boolean =>
  /^(?:relative|absolute|fixed|sticky)$/.test(position ?? '');

const lengthOf = (stated: string | undefined): number => (/^0[a-z%]*$/.test(stated ?? '') ? 0 : pointsOf(stated));

function offsetsOf(declarations: Declarations): (string | undefined)[] {
  const [top, right = top, bottom = top, left = right] = declarations.inset?.split(/\s+/) ?? [];
  return [top, right, bottom, left].map((inset, i) => declarations[SIDES[i]] ?? inset);
}

function isOpaque({ 'background-color': color = 'transparent', opacity = '1' }: Declarations): boolean {
  const { rgb, alpha } = parseColor(color);
  return rgb !== undefined && alpha === 1 && /^(?:1(?:\.0*)?|100%)$/.test(opacity);
}

/** A positioned element, or the page. Its own text is that which no positioned element within it holds. */
export class Container {
  hasText = false;
  isCovered = false;
  private readonly children: Container[] = [];
  private readonly zIndex: number;
  /** Of itself and all within it, once it is closed. */
  private holdsText = false;
  private highestZIndex = 0;
  /** In its parent. Sides that the styles do not state are not numbers. */
  private readonly box: Box;
  private readonly fillsParent: boolean;
  /** Whether it stands where it would in the flow of its parent's text. */
  private readonly isInFlow: boolean;
  private readonly isCover: boolean;
  /** Whether it is a plain box, exactly where its offsets put it. */
  private readonly isSure: boolean;

  constructor(
    readonly name: string,
    declarations: Declarations = {},
    readonly parent?: Container,
  ) {
    const { position, width, height, 'z-index': zIndex = '', 'border-radius': radius = '' } = declarations;
    const offsets = offsetsOf(declarations).map(lengthOf);
    const [top, right, bottom, left] = offsets;
    const isAbsolute = position === 'absolute';
    const spans = (start: number, size: string | undefined, end: number): boolean =>
      size && size !== 'auto' ? size === '100%' && (start === 0 || end === 0) : start <= 0 && end <= 0;
    this.zIndex = Number.parseInt(zIndex, 10) || 0;
    const [x0, y0] = isAbsolute ? [left, top] : [Number.NaN, Number.NaN];
    this.box = { x0, y0, x1: x0 + lengthOf(width), y1: y0 + lengthOf(height) };
    this.fillsParent = isAbsolute && spans(left, width, right) && spans(top, height, bottom);
    this.isInFlow = !isAbsolute && position !== 'fixed' && !offsets.some(Boolean);
    this.isSure =
      !radius.includes('%') &&
      Object.entries(declarations).every(([key, value = '']) => !UNSURE.test(key) || NO_EFFECT.test(value));
    const isSized = (size: string | undefined, start: number, end: number): boolean =>
      size ? !(lengthOf(size) <= THICKEST_RULE) : !Number.isNaN(start + end);
    // The page scrolls out from under a fixed box.
    this.isCover =
      position !== 'fixed' &&
      !this.isInFlow &&
      isOpaque(declarations) &&
      isSized(width, left, right) &&
      isSized(height, top, bottom);
    parent?.children.push(this);
  }

  /** Marks what its children cover, and gives the names of those that may cover more. `hasAllStyles` is false if some are in another file. */
  close(hasAllStyles: boolean): string[] {
    this.holdsText = this.hasText || this.children.some(({ holdsText }) => holdsText);
    this.highestZIndex = this.children.reduce((z, child) => Math.max(z, child.highestZIndex), this.zIndex);
    const covers = this.children.filter((child) => child.isCover);
    if (covers.length > MOST_COVERS) return covers.map(({ name }) => name);
    const doubtful = covers.filter((cover) => !this.hideUnder(cover, hasAllStyles && cover.isSure));
    return doubtful.map(({ name }) => name);
  }

  /** Gives false if the cover may lie over text that stays. */
  private hideUnder(cover: Container, isSure: boolean): boolean {
    const place = this.children.indexOf(cover);
    const below = this.children.filter(
      (child, index) => child.holdsText && (child.highestZIndex - cover.zIndex || index - place) < 0,
    );
    // A box that fills the page stands for something that a script takes away, as while the page loads.
    const coversFlow = isSure && cover.fillsParent && this.parent !== undefined;
    if (coversFlow && cover.zIndex >= 0) this.isCovered = true;
    for (const child of below) {
      if (child.isInFlow ? coversFlow : isSure && child.isSure && holds(cover.box, child.box)) child.cover();
    }
    const mayCoverOwnText = this.hasText && !this.isCovered && cover.zIndex >= 0;
    return !mayCoverOwnText && !below.some((child) => !child.isCovered && child.mayOverlap(cover.box));
  }

  private cover(): void {
    if (this.isCovered) return;
    this.isCovered = true;
    for (const child of this.children) if (child.isInFlow) child.cover();
  }

  private mayOverlap(other: Box): boolean {
    const { x0, y0 } = this.box;
    const x1 = x0 + (widthOf(this.box) || Number.POSITIVE_INFINITY);
    return sharedArea({ x0, y0, x1, y1: y0 + (heightOf(this.box) || LINE_HEIGHT) }, other) !== 0;
  }
}
