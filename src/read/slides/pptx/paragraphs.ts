import type { Relationships } from '../../container/package.js';
import { childOf, childrenOf, type XmlElement } from '../../container/xml.js';
import type { Scheme } from '../../drawing/colors.js';
import { coloredSpansOf, runsOf } from '../../drawing/text.js';
import type { Align, FlowParagraph } from '../../flow/items.js';
import { bulletOf } from '../../flow/symbols.js';
import { AutoNumbers } from '../numbering.js';

const DEEPEST_LEVEL = 8;
const BULLET_KINDS = ['buNone', 'buChar', 'buAutoNum', 'buBlip'];
const ALIGNMENTS = new Map<string | undefined, Align>([
  ['ctr', 'center'],
  ['r', 'right'],
]);

/** `properties` are the paragraph's own, then those it inherits. */
function markerOf(properties: XmlElement[], level: number, numbers: AutoNumbers): string | undefined {
  const settings = properties.flatMap((one) => childrenOf(one));
  const bullet = settings.find((setting) => BULLET_KINDS.includes(setting.local));
  const { type = '', startAt = '', char = '•' } = bullet?.attributes ?? {};
  if (bullet?.local === 'buAutoNum') return numbers.next(level, type, Number.parseInt(startAt, 10) || 1);
  numbers.interrupt(level);
  if (!bullet || bullet.local === 'buNone') return undefined;
  const font = settings.find((setting) => setting.local === 'buFont')?.attributes.typeface;
  return bulletOf(char, font) || '•';
}

/** `inherited` are the list styles of the shape's placeholders and master, nearest first. Their colours count only with `inheritsColor`. */
export function paragraphsOf(
  body: XmlElement | undefined,
  inherited: (XmlElement | undefined)[],
  { relationships, scheme }: { relationships: Relationships; scheme?: Scheme },
  inheritsColor = false,
): FlowParagraph[] {
  const listStyles = [childOf(body, 'lstStyle'), ...inherited];
  const numbers = new AutoNumbers();
  return childrenOf(body, 'p').flatMap((paragraph): FlowParagraph[] => {
    const runs = runsOf(paragraph, relationships);
    if (!runs.some((run) => run.text.trim())) return [];
    const own = childOf(paragraph, 'pPr');
    const level = Math.max(0, Math.min(DEEPEST_LEVEL, Number.parseInt(own?.attributes.lvl ?? '', 10) || 0));
    const properties = [own, ...listStyles.map((style) => childOf(style, `lvl${level + 1}pPr`))].filter(
      (one) => one !== undefined,
    );
    const marker = markerOf(properties, level, numbers);
    const fonts = [childOf(paragraph, 'r', 'rPr'), ...properties.map((one) => childOf(one, 'defRPr'))];
    const size = Number(fonts.find((font) => font?.attributes.sz)?.attributes.sz) / 100;
    const align = ALIGNMENTS.get(properties.find((one) => one.attributes.algn)?.attributes.algn);
    const defaults = inheritsColor ? listStyles.map((style) => childOf(style, `lvl${level + 1}pPr`, 'defRPr')) : [];
    return [
      {
        kind: 'paragraph',
        runs,
        size,
        align,
        colored: coloredSpansOf(paragraph, scheme, defaults),
        label: marker ? { marker, level } : undefined,
      },
    ];
  });
}
