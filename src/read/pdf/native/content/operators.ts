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
import { Mixing } from './state.js';

type Operator = (page: Interpreter, operands: Float64Array) => void;

function setParameters(page: Interpreter): void {
  const { state } = page;
  const parameters = asDict(page.resource('ExtGState'));
  if (!parameters) return;
  state.lineWidth = parameters.number('LW', state.lineWidth);
  state.fillOpacity = parameters.number('ca', state.fillOpacity);
  state.strokeOpacity = parameters.number('CA', state.strokeOpacity);
  const setMixing = (bit: Mixing, isSet: boolean): void => {
    state.mixing = isSet ? state.mixing | bit : state.mixing & ~bit;
  };
  const [blendMode] = parameters.list('BM');
  if (blendMode) setMixing(Mixing.blendMode, blendMode !== 'Normal' && blendMode !== 'Compatible');
  if (parameters.entries.has('SMask')) setMixing(Mixing.softMask, parameters.dict('SMask') !== undefined);
  if (!parameters.entries.has('Font')) return;
  const [font, size] = parameters.list('Font');
  state.font = page.around.font(asDict(font));
  state.fontSize = Number(size) || 0;
}

const GRAPHICS: Record<string, Operator> = {
  q: (page) => page.save(),
  Q: (page) => page.restore(),
  cm: ({ state, numberCount }, n) => {
    if (numberCount >= 6) state.matrix = compose(matrixOf(n), state.matrix);
  },
  w: ({ state }, n) => {
    state.lineWidth = n[0];
  },
  J: ({ state }, n) => {
    state.hasCaps = n[0] > 0;
  },
  gs: setParameters,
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
const fillColor: Operator = ({ state, numberCount }, n) => {
  state.fill = state.fillSpace(n, numberCount);
};
const strokeColor: Operator = ({ state, numberCount }, n) => {
  state.stroke = state.strokeSpace(n, numberCount);
};
const deviceFill: Operator = (page, n) => {
  page.state.fillSpace = deviceColor;
  fillColor(page, n);
};
const deviceStroke: Operator = (page, n) => {
  page.state.strokeSpace = deviceColor;
  strokeColor(page, n);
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
const curve: Operator = ({ path, state, numberCount }, n) => {
  for (let i = 0; i + 1 < numberCount; i += 2) path.add(Step.curve, n[i], n[i + 1], state.matrix);
};
const rectangle: Operator = ({ path, state: { matrix } }, n) => {
  path.add(Step.move, n[0], n[1], matrix);
  path.add(Step.line, n[0] + n[2], n[1], matrix);
  path.add(Step.line, n[0] + n[2], n[1] + n[3], matrix);
  path.add(Step.line, n[0], n[1] + n[3], matrix);
  path.close();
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
  re: rectangle,
  W: clip,
  'W*': clip,
  n: (page) => page.paint(false, false),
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
const showOnNextLine: Operator = (page, n) => {
  nextLine(page, n);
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
    page.state.font = page.namedFont();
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
  '"': (page, n) => {
    page.state.wordSpacing = n[0];
    page.state.characterSpacing = n[1];
    showOnNextLine(page, n);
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
