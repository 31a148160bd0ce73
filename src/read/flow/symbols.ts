// Symbol fonts draw their own shapes at the codes of ordinary letters, or at the same codes plus 0xF000.

export const TICKED = '☑';
export const UNTICKED = '☐';

/** Each key is the code of the first of its characters. */
function codeTable(stretches: Record<number, string>): Map<number, string> {
  return new Map(
    Object.entries(stretches).flatMap(([first, shapes]) =>
      [...shapes].map((shape, index): [number, string] => [Number(first) + index, shape]),
    ),
  );
}

const SYMBOL = codeTable({
  32: ' !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼',
  160: '€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊〈®©™∑',
  241: '〉∫',
});

const WINGDINGS = codeTable({
  32: ' ✏✂✁',
  40: '☎✆✉✉',
  54: '⌛⌨',
  62: '✇✍',
  69: '☜☞☝☟✋☺😐☹',
  108: '●❍■☐☐☐☐⬧⧫◆❖⬥☒',
  118: '❖',
  128: '⓪①②③④⑤⑥⑦⑧⑨⑩⓿❶❷❸❹❺❻❼❽❾❿',
  158: '·•▪○○○◉◎○▪☐',
  170: '✦★✶✴✹✵',
  178: '✧',
  215: '⮘➢',
  223: '←→↑↓↖↗↙↘←→↑↓',
  239: '⇦⇨⇧⇩⬄⇳',
  251: '✗✓☒☑',
});

const WINGDINGS_2 = codeTable({
  32: ' ',
  42: '☐',
  48: '☐',
  53: '☐',
  79: '✗✓☒☑☒☒',
  105: '⓪①②③④⑤⑥⑦⑧⑨⑩⓿❶❷❸❹❺❻❼❽❾❿',
  149: '•●●●○○○○◉◉▪■■■☐☐☐☐',
});

const WINGDINGS_3 = codeTable({ 32: ' ←→↑↓↖↗↙↘', 102: '←→↑↓↖↗↙↘↔↕▲▼△▽◀▶◁▷◣◢◤◥◂▸' });

const WEBDINGS = codeTable({ 32: ' ', 97: '✓', 99: '☐', 103: '■', 110: '●', 114: '✗' });

const FONTS = new Map([
  ['symbol', SYMBOL],
  ['wingdings', WINGDINGS],
  ['wingdings 2', WINGDINGS_2],
  ['wingdings 3', WINGDINGS_3],
  ['webdings', WEBDINGS],
]);

export const isSymbolFont = (font: string | undefined): boolean => FONTS.has(font?.toLowerCase() ?? '');

/** The text as it looks in this font. A shape that Unicode lacks gets a private code, never a misleading letter. */
export function shapesOf(text: string, font: string | undefined): string {
  const shapes = font && FONTS.get(font.toLowerCase());
  if (!shapes) return text;
  return text.replace(/[ -\u00ff\uf020-\uf0ff]/g, (character) => {
    const code = character.charCodeAt(0) & 0xff;
    return shapes.get(code) ?? String.fromCharCode(0xf000 + code);
  });
}

/** Gives only the private codes their shapes, and leaves the letters. */
export const withSymbolShapes = (text: string, font: string | undefined): string =>
  text.replace(/[\uf020-\uf0ff]/g, (symbol) => shapesOf(symbol, font));

/** A list's bullet as printed; a plain dot where it has no Unicode shape. */
export function bulletOf(text: string, font: string | undefined): string {
  // Word takes its bullets from Wingdings, so that is the best guess at a private code whose font is not known.
  const guessed = !isSymbolFont(font) && /[\uf020-\uf0ff]/.test(text) ? 'Wingdings' : font;
  const shape = shapesOf(text, guessed).trim();
  if (shape === 'o') return '◦';
  return /[\ue000-\uf8ff·]/.test(shape) ? '•' : shape;
}
