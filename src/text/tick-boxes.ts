// Options with tick boxes. The private-use characters are Wingdings boxes.
const TICKED = /[☑☒✅■▣●◉⊠√✓✔þ\uf0fe\uf0fd\uf052\uf053]|[xX×*]/u;
const BOX =
  /[□☐][√✓✔]|[√✓✔][□☐]|[☑☒✅■▣●◉⊠□☐○◯◻❑\uf0fe\uf0fd\uf052\uf053\uf0a8\uf06f\uf0a3]|[[(（【]\s*[√✓✔xX×]?\s*[\])）】]/gu;
/** Filled shapes are bullets too, and brackets are much else: these count only beside another box. */
const SURE_BOX = /[☑☒□☐\uf0fe\uf0a8]/u;

function boxesIn(text: string): RegExpExecArray[] {
  // OCR reads an empty box as the character 口.
  const boxes = [
    ...(SURE_BOX.test(text) ? text.replace(/(?<![出进港入户窗接人岸])口(?=\s?\p{L})/gu, '□') : text).matchAll(BOX),
  ];
  const isChoice = SURE_BOX.test(text) || (boxes.length > 1 && boxes.some(([box]) => !TICKED.test(box)));
  return isChoice ? boxes : [];
}

export const hasTickBoxes = (text: string): boolean => boxesIn(text).length > 0;

/** Each ticked box with the text of its option, be that before the boxes or after them. */
export function tickedBoxes(text: string): { box: string; option: string }[] {
  const boxes = boxesIn(text);
  const ends = boxes.map((box) => box.index + box[0].length);
  const texts = [0, ...ends].map((start, i) =>
    text.slice(start, boxes[i]?.index).replace(/^[\s,，、;；/]+|[\s,，、;；/_]{1,40}$/g, ''),
  );
  const boxesFollow = texts[0] !== '' && texts[boxes.length] === '';
  return boxes.flatMap(([box], i) => (TICKED.test(box) ? { box, option: texts[boxesFollow ? i : i + 1] } : []));
}

/** The ticked options, parted by commas; empty if none is ticked, and undefined if the text has no boxes. */
export const tickedOptions = (text: string): string | undefined =>
  hasTickBoxes(text)
    ? tickedBoxes(text)
        .map(({ option, box }) => option || box)
        .join(', ')
    : undefined;

/** A typeset tick box, empty or ticked. */
export const PLAIN_BOX = /[☑☒□☐]/;
