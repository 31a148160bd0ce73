// The operators of page content. Those that change nothing of what is read, such as dashes and joins, are left out.
import { compose, matrixOf } from '../../page/matrix.js';
import { paintGradient } from '../../page/paint.js';
import { Step } from '../../page/path.js';
import { packKeyword } from '../file/lexer.js';
import { asDict } from '../file/objects.js';
import { type ColorSpace, colorSpaceOf, deviceColor } from './color.js';
import { skipInlineImage } from './inline-image.js';
import type { Interpreter } from './interpreter.js';
import { NO_PROPERTIES } from './marks.js';

type Operator = (page: Interpreter, operands: Float64Array, count: number) => void;

const GRAPHICS: Record<string, Operator> = {
  q: (page) => page.save(),
  Q: (page) => page.restore(),
  cm: ({ state }, n, count) => {
    if (count >= 6) state.matrix = compose(matrixOf(n), state.matrix);
  },
  w: ({ state }, n) => {
    state.lineWidth = n[0];
  },
  J: ({ state }, n) => {
    state.hasCaps = n[0] > 0;
  },
  gs: ({ resources, name, state }) => resources.stateChange(name)(state),
  Do: (page) => page.drawObject(asDict(page.resource('XObject'))),
  BI: (page) => {
    skipInlineImage(page.lexer);
    page.paintImage(undefined);
  },
  sh: (page) => {
    if (!page.isConcealed) paintGradient(page.drawing, page.state.clip);
  },
  BMC: (page) => page.beginMark(page.name, NO_PROPERTIES),
  BDC: (page) => {
    if (page.properties) page.beginMark(page.name, page.properties);
    else page.beginNamedMark();
  },
  EMC: (page) => page.endMark(),
};

const namedSpace = (page: Interpreter): ColorSpace =>
  colorSpaceOf(page.resource('ColorSpace') ?? page.name, page.around.file);
const fillColor: Operator = ({ state }, n, count) => {
  state.fill = state.fillSpace(n, count);
};
const strokeColor: Operator = ({ state }, n, count) => {
  state.stroke = state.strokeSpace(n, count);
};
const deviceFill: Operator = ({ state }, n, count) => {
  state.fillSpace = deviceColor;
  state.fill = deviceColor(n, count);
};
const deviceStroke: Operator = ({ state }, n, count) => {
  state.strokeSpace = deviceColor;
  state.stroke = deviceColor(n, count);
};

const COLOR: Record<string, Operator> = {
  g: deviceFill,
  rg: deviceFill,
  k: deviceFill,
  G: deviceStroke,
  RG: deviceStroke,
  K: deviceStroke,
  sc: fillColor,
  scn: fillColor,
  SC: strokeColor,
  SCN: strokeColor,
  cs: (page) => {
    page.state.fillSpace = namedSpace(page);
    page.state.fill = 0;
  },
  CS: (page) => {
    page.state.strokeSpace = namedSpace(page);
    page.state.stroke = 0;
  },
};

/** Only a curve's bounds matter, so the control point that `v` and `y` leave out is not missed. */
const curve: Operator = ({ path, state }, n, count) => {
  for (let i = 0; i + 1 < count; i += 2) path.add(Step.curve, n[i], n[i + 1], state.matrix);
};
const clip: Operator = (page) => {
  page.clipsAfterPainting = true;
};
const fill: Operator = (page) => page.paint(true, false);
const fillAndStroke: Operator = (page) => page.paint(true, true);
const closeFillAndStroke: Operator = (page) => {
  page.path.close();
  page.paint(true, true);
};

const PATH: Record<string, Operator> = {
  m: ({ path, state }, n) => path.add(Step.move, n[0], n[1], state.matrix),
  l: ({ path, state }, n) => path.add(Step.line, n[0], n[1], state.matrix),
  c: curve,
  v: curve,
  y: curve,
  h: ({ path }) => path.close(),
  re: ({ path, state }, n) => path.addRectangle(n, state.matrix),
  W: clip,
  'W*': clip,
  n: (page) => page.endPath(),
  S: (page) => page.paint(false, true),
  s: (page) => {
    page.path.close();
    page.paint(false, true);
  },
  f: fill,
  F: fill,
  'f*': fill,
  B: fillAndStroke,
  'B*': fillAndStroke,
  b: closeFillAndStroke,
  'b*': closeFillAndStroke,
};

const show: Operator = (page) => page.showText();
const nextLine: Operator = ({ typesetter, state }) => typesetter.moveLine(0, -state.leading);
const showOnNextLine: Operator = (page, n, count) => {
  nextLine(page, n, count);
  page.showText();
};

const TEXT: Record<string, Operator> = {
  BT: ({ typesetter }) => typesetter.setMatrix(1, 0, 0, 1, 0, 0),
  Tm: ({ typesetter }, n) => typesetter.setMatrix(n[0], n[1], n[2], n[3], n[4], n[5]),
  Td: ({ typesetter }, n) => typesetter.moveLine(n[0], n[1]),
  TD: ({ typesetter, state }, n) => {
    state.leading = -n[1];
    typesetter.moveLine(n[0], n[1]);
  },
  'T*': nextLine,
  Tf: (page, n) => {
    page.state.font = page.resources.font(page.name);
    page.state.fontSize = n[0];
  },
  Tc: ({ state }, n) => {
    state.characterSpacing = n[0];
  },
  Tw: ({ state }, n) => {
    state.wordSpacing = n[0];
  },
  Tz: ({ state }, n) => {
    state.horizontalScale = n[0] / 100 || 1;
  },
  TL: ({ state }, n) => {
    state.leading = n[0];
  },
  Ts: ({ state }, n) => {
    state.rise = n[0];
  },
  Tr: ({ state }, n) => {
    state.textMode = n[0] | 0;
  },
  Tj: show,
  TJ: show,
  "'": showOnNextLine,
  '"': (page, n, count) => {
    page.state.wordSpacing = n[0];
    page.state.characterSpacing = n[1];
    showOnNextLine(page, n, count);
  },
};

/** By packed keyword, so that no string is made for an operator. */
const OPERATORS = new Map(
  Object.entries({ ...GRAPHICS, ...COLOR, ...PATH, ...TEXT }).map(([keyword, operator]) => [
    packKeyword(keyword),
    operator,
  ]),
);

/** Nearly all have at most two ASCII letters, and an array finds them in a third of the time. */
const SHORT_KEYWORDS = 0x8000;
const SHORT_SLOTS = new Uint8Array(SHORT_KEYWORDS);
const BY_SLOT: (Operator | undefined)[] = [undefined];
for (const [keyword, operator] of OPERATORS)
  if (keyword < SHORT_KEYWORDS) SHORT_SLOTS[keyword] = BY_SLOT.push(operator) - 1;

export const operatorOf = (keyword: number): Operator | undefined =>
  keyword < SHORT_KEYWORDS ? BY_SLOT[SHORT_SLOTS[keyword]] : OPERATORS.get(keyword);
