// What the prose formats say of a figure whose picture is not saved.
import type { Figure } from '../model/blocks.js';
import { heightOf, widthOf } from '../model/geometry.js';
import { isDescription } from '../text/captions.js';

const LARGEST_ICON_POINTS = 60;

/** The alternative text on one line, if it describes the picture. */
export function descriptionOf(figure: Figure): string {
  const text = (figure.description ?? '').replace(/\s+/g, ' ').trim();
  return isDescription(text) ? text : '';
}

/** Whether it is a small picture with no text of any kind, which leaves no marker. */
export function isIcon(figure: Figure): boolean {
  const [source] = figure.sources;
  if (figure.runs.length > 0 || descriptionOf(figure) || !source || !('box' in source)) return false;
  return Math.max(widthOf(source.box), heightOf(source.box)) <= LARGEST_ICON_POINTS;
}
