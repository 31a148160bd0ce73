// Upright strips of clear paper with text on both sides.
import type { Line } from '../../../model/page.js';
import { rankOf, type Stroke } from '../strokes.js';
import type { TextRow } from '../text-rows.js';

/** It runs through the text rows `first` to `end`, the end excluded. */
export interface Channel {
  x0: number;
  x1: number;
  first: number;
  end: number;
}

/** In font sizes. */
const NARROWEST = 0.6;
const FEWEST_TEXT_ROWS = 3;

/** The widest part of a strip that a text row's phrases leave clear. */
function clearPart(textRow: TextRow, x0: number, x1: number): [number, number] {
  let best: [number, number] = [x0, x0];
  let from = x0;
  for (let i = rankOf(textRow.phrases, x0, (phrase) => phrase.x1); from < x1; i++) {
    const phrase: Line | undefined = textRow.phrases[i];
    const to = Math.min(x1, phrase?.x0 ?? x1);
    if (to - from >= best[1] - best[0]) best = [from, to];
    from = Math.max(from, phrase?.x1 ?? x1);
  }
  return best;
}

/** `rules[i]` are the level rules just above text row `i`. One that crosses a channel ends it. */
export function findChannels(textRows: readonly TextRow[], rules: readonly Stroke[][]): Channel[] {
  const narrow = (channel: Channel, textRow: number, above: number): boolean => {
    const [x0, x1] = clearPart(textRows[textRow], channel.x0, channel.x1);
    const isCrossed = rules[above].some((rule) => rule.from < x0 + 1 && rule.to > x1 - 1);
    if (isCrossed || x1 - x0 < NARROWEST * Math.min(textRows[textRow].size, textRows[channel.first].size)) return false;
    channel.x0 = x0;
    channel.x1 = x1;
    return true;
  };
  const channels: Channel[] = [];
  let open: Channel[] = [];
  for (const [b, textRow] of textRows.entries()) {
    open = open.filter((channel) => narrow(channel, b, b));
    for (const channel of open) channel.end = b + 1;
    // Columns whose baselines differ never share a text row, so the text row before counts as beside this one.
    const beside = b > 0 && textRows[b - 1].y1 > textRow.y0 ? textRows[b - 1].phrases : undefined;
    const phrases = beside ? [...textRow.phrases, ...beside].sort((p, q) => p.x0 - q.x0) : textRow.phrases;
    const known = open.length;
    for (let i = 1, k = 0, reached = phrases[0].x1; i < phrases.length; reached = Math.max(reached, phrases[i++].x1)) {
      const channel = { x0: reached, x1: phrases[i].x0, first: b, end: b + 1 };
      while (k < known && open[k].x1 <= channel.x0) k++;
      if (channel.x1 - channel.x0 < NARROWEST * textRow.size || (k < known && open[k].x0 < channel.x1)) continue;
      while (channel.first > 0 && narrow(channel, channel.first - 1, channel.first)) channel.first--;
      open.push(channel);
      channels.push(channel);
    }
    if (open.length > known) open.sort((p, q) => p.x0 - q.x0);
  }
  return channels.filter((channel) => channel.end - channel.first >= FEWEST_TEXT_ROWS);
}
