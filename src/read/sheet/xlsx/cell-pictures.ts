// Pictures that are the value of a cell, rather than lying over it. Excel and WPS each have their own parts for them.
import { type Package, relationshipsOf } from '../../container/package.js';
import { childOf, childrenOf, descendantsOf, prefixedAttribute, textOf, type XmlElement } from '../../container/xml.js';
import { type FigureContent, figureOf } from '../../drawing/picture.js';
import { pictureNamed } from '../../flow/pictures.js';

const WPS_PART = 'xl/cellimages.xml';
const RICH_DATA = 'xl/richData';

/** WPS's pictures, by the names that its DISPIMG formulas give. */
export function wpsPictures(parts: Package, withImages: boolean | undefined): Map<string | undefined, FigureContent> {
  const related = relationshipsOf(parts, WPS_PART);
  return new Map(
    descendantsOf(parts.parse(WPS_PART), 'pic').map((picture) => [
      descendantsOf(picture, 'cNvPr')[0]?.attributes.name,
      figureOf(picture, related, withImages ? parts : undefined),
    ]),
  );
}

/** Excel's pictures, by a cell's `vm` less one. A rich value of another kind, such as a stock, leaves a gap. */
export function excelPictures(parts: Package, withImages: boolean | undefined): (FigureContent | undefined)[] {
  const metadata = parts.parse('xl/metadata.xml');
  const richBlocks = childrenOf(
    childrenOf(metadata, 'futureMetadata').find(({ attributes }) => attributes.name === 'XLRICHVALUE'),
  );
  const [values, structures, links] = ['rdrichvalue', 'rdrichvaluestructure', 'richValueRel'].map((name) =>
    childrenOf(parts.parse(`${RICH_DATA}/${name}.xml`)),
  );
  const related = relationshipsOf(parts, `${RICH_DATA}/richValueRel.xml`);
  const figureIn = (value: XmlElement | undefined): FigureContent | undefined => {
    const structure = structures[Number(value?.attributes.s)];
    if (!/image$/i.test(structure?.attributes.t ?? '')) return undefined;
    const keys = childrenOf(structure, 'k').map(({ attributes }) => attributes.n);
    const field = (key: string): string => textOf(childrenOf(value, 'v')[keys.indexOf(key)]).trim();
    const link = links[Number.parseInt(field('_rvRel:LocalImageIdentifier'), 10)];
    const part = related.get(prefixedAttribute(link?.attributes, 'id') ?? '')?.target;
    const image = withImages && part && pictureNamed(part, parts.read(part));
    return { ...(field('Text') && { description: field('Text') }), ...(image && { image }) };
  };
  return childrenOf(childOf(metadata, 'valueMetadata')).map((block) => {
    const [rich] = descendantsOf(richBlocks[Number(childOf(block, 'rc')?.attributes.v)], 'rvb');
    return figureIn(values[Number(rich?.attributes.i)]);
  });
}
