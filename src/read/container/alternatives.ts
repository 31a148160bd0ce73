// mc:AlternateContent, in which a file offers new markup together with a fallback for programs that do not know it.
import { childOf, childrenOf, type XmlElement } from './xml.js';

/** The prefixes of the extensions whose content the readers can find their way through. */
const UNDERSTOOD = /^(?:wp[sgc]|wp14|[wapx]1[2-6]\w*|cx\d*|sle15|tsle|v)$/;
/** A contentPart is ink, whose fallback is a picture for each stroke. */
const CONTENT = /^(?:t|contentPart|sym|symEx|oMath|blip|imagedata|chart|relIds|graphicFrame)$/;

const holdsContent = (element: XmlElement): boolean =>
  CONTENT.test(element.local) || childrenOf(element).some(holdsContent);

const isUnderstood = ({ attributes: { Requires = 'v' } }: XmlElement): boolean =>
  Requires.trim()
    .split(/\s+/)
    .every((prefix) => UNDERSTOOD.test(prefix));

/** The first choice that is understood and has content; else the fallback, if that has any; else the first choice. */
export function chosenAlternative(element: XmlElement): XmlElement | undefined {
  const choices = childrenOf(element, 'Choice');
  const fallback = childOf(element, 'Fallback');
  const understood = choices.find((choice) => isUnderstood(choice) && holdsContent(choice));
  return understood ?? (fallback && holdsContent(fallback) ? fallback : (choices[0] ?? fallback));
}

/** The children, with each set of alternatives replaced by the chosen one. */
export const chosenChildren = (parent: XmlElement | undefined): XmlElement[] =>
  childrenOf(parent).flatMap((child) =>
    child.local === 'AlternateContent' ? chosenChildren(chosenAlternative(child)) : child,
  );
