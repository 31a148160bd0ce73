import type { Run } from '../../../model/blocks.js';
import { appendRun } from '../../../model/text.js';
import { u32 } from '../../container/bytes.js';
import { type ArtRecord, recordIn, reversedColor } from '../../drawing/office-art.js';
import { isTooSmall } from '../../flow/colors.js';
import type { Align, ColoredSpan, FlowParagraph } from '../../flow/items.js';
import { bulletOf, shapesOf } from '../../flow/symbols.js';
import { AutoNumbers } from '../numbering.js';
import { RECORD } from './records.js';
import { type levelStylesOf, type Numbering, textStylesOf } from './styles.js';

/** What a slide's text refers to. */
export interface TextContext {
  slideNumber: number;
  fonts: string[];
  /** The slide's colours, by index. */
  scheme: number[];
  links: Map<number, string>;
  /** The master's styles, by kind of text. */
  masterStyles: Map<number, ReturnType<typeof levelStylesOf>>;
}

export const TEXT_KIND = { title: 0, body: 1, notes: 2, other: 4, centerTitle: 6 };
const ALIGNMENTS: (Align | undefined)[] = [undefined, 'center', 'right'];
/** DrawingML's names of the numbering schemes, by their numbers here. */
const SCHEMES = `alphaLcPeriod alphaUcPeriod arabicParenR arabicPeriod romanLcParenBoth romanLcParenR romanLcPeriod
  romanUcPeriod alphaLcParenBoth alphaLcParenR alphaUcParenBoth alphaUcParenR arabicParenBoth arabicPlain
  romanUcParenBoth romanUcParenR ea1ChsPlain ea1ChsPeriod circleNumDbPlain circleNumWdWhitePlain circleNumWdBlackPlain
  ea1ChtPlain ea1ChtPeriod`.split(/\s+/);

/** The address that each character links to, if any. A range follows the action that it belongs to. */
function linksOf(records: ArtRecord[], length: number, { links }: TextContext): (string | undefined)[] {
  const byCharacter = new Array<string | undefined>(length);
  records.forEach(({ type, data }, i) => {
    if (type !== RECORD.actionRange || records[i - 1].type !== RECORD.action) return;
    const action = recordIn(records[i - 1], RECORD.actionAtom);
    byCharacter.fill(action && links.get(u32(action.data, 4)), u32(data, 0), u32(data, 4));
  });
  return byCharacter;
}

/** In place of an index into the scheme, it says that the colour is given in full. */
const OWN_COLOR = 0xfe;

const textColorOf = (color: number | undefined, scheme: number[]): number | undefined =>
  color === undefined ? undefined : color >>> 24 === OWN_COLOR ? reversedColor(color) : scheme[color >>> 24];

/** Gives the stretch that holds each character, for characters asked for in order. */
function follower<Style extends { end: number }>(stretches: Style[]): (at: number) => Style | undefined {
  let index = 0;
  return (at) => {
    while (stretches[index]?.end <= at) index++;
    return stretches[index];
  };
}

/** `records` begin with a text header. */
export function paragraphsOf(
  records: ArtRecord[],
  numberings: (Numbering | undefined)[],
  context: TextContext,
): FlowParagraph[] {
  const find = (type: number): ArtRecord | undefined => records.find((record) => record.type === type);
  const text =
    find(RECORD.wideText)?.data.toString('utf16le') ?? find(RECORD.narrowText)?.data.toString('latin1') ?? '';
  const styles = textStylesOf(find(RECORD.textStyles), text.length);
  const [paragraphAt, characterAt] = [follower(styles.paragraphs), follower(styles.characters)];
  const links = linksOf(records, text.length, context);
  const numberField = find(RECORD.slideNumberField);
  const numberAt = numberField && u32(numberField.data, 0);
  // A date, header or footer that the text only marks the place of.
  const isField = records.some(({ type }) => type >= RECORD.firstField && type <= RECORD.lastField);
  const kind = records[0].data[0];
  const parentKind = kind === TEXT_KIND.centerTitle ? TEXT_KIND.title : kind > TEXT_KIND.other ? TEXT_KIND.body : kind;
  const numbers = new AutoNumbers();
  let at = 0;
  return text.split('\r').map((line): FlowParagraph => {
    const [own, first] = [paragraphAt(at), characterAt(at)];
    const level = own?.level ?? 0;
    const style = {
      ...context.masterStyles.get(parentKind)?.[level],
      ...context.masterStyles.get(kind)?.[level],
      ...own,
    };
    const runs: Run[] = [];
    const colored: ColoredSpan[] = [];
    let length = 0;
    for (const end = at + line.length; at < end; at++) {
      const { look, font = -1, size, color = style.color, hasShadow = style.hasShadow } = characterAt(at) ?? {};
      const typed = text[at] === '\v' ? '\n' : isField && text[at] === '*' ? '' : text[at];
      const shown = at === numberAt ? String(context.slideNumber) : shapesOf(typed, context.fonts[font]);
      const shade = isTooSmall(size)
        ? 'transparent'
        : links[at] || hasShadow
          ? undefined
          : textColorOf(color, context.scheme);
      const last = colored.at(-1);
      if (last?.end === length && last.color === shade) last.end += shown.length;
      else if (shade !== undefined && shown.trim())
        colored.push({ start: length, end: length + shown.length, color: shade });
      length += shown.length;
      appendRun(runs, links[at] ? { text: shown, ...look, link: links[at] } : { text: shown, ...look });
    }
    at++;
    const paragraph: FlowParagraph = {
      kind: 'paragraph',
      runs,
      colored,
      size: first?.size ?? style.size,
      align: ALIGNMENTS[style.align ?? 0],
    };
    if (!line.trim()) return paragraph;
    const numbering = style.hasBullet ? numberings[first?.numbering ?? 0] : undefined;
    if (!numbering) numbers.interrupt(level);
    if (!style.hasBullet) return paragraph;
    const marker = numbering
      ? numbers.next(level, SCHEMES[numbering.scheme] ?? 'arabicPeriod', numbering.start)
      : bulletOf(style.bullet ?? '•', context.fonts[style.bulletFont ?? -1]) || '•';
    return { ...paragraph, label: { marker, level } };
  });
}
