// Random formulas, each as LaTeX, as Typst and as Word's OMML.

/** Mulberry32. */
function generator(seed) {
  let state = seed;
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let t = Math.imul(state ^ (state >>> 15), 1 | state);
    t ^= t + Math.imul(t ^ (t >>> 7), 61 | t);
    return ((t ^ (t >>> 14)) >>> 0) / 2 ** 32;
  };
}

const tag = (name, ...inside) => `<m:${name}>${inside.join('')}</m:${name}>`;
const run = (text) => tag('r', tag('t', text.replace('<', '&lt;')));
const property = (name, value) => `<m:${name} m:val="${value}"/>`;
const fence = (open, close, inside) =>
  tag('d', tag('dPr', property('begChr', open), property('endChr', close)), tag('e', inside));
const matrix = (...rows) => tag('m', ...rows.map((cells) => tag('mr', ...cells.map((cell) => tag('e', cell)))));
const nary = (sign, ...holes) =>
  tag('nary', tag('naryPr', property('chr', sign)), ...['sub', 'sup', 'e'].map((name, k) => tag(name, holes[k])));

/** Entries of the form character:latex:typst, where a missing name is the one before it. */
const table = (entries) =>
  entries.split(/\s+/).map((entry) => {
    const [character, command, typst = command ?? character] = entry.split(':');
    return { character, latex: command ? `\\${command}` : character, typst, omml: run(character) };
  });

const LETTERS = table('a b c f g i j k m n p q r t u v x y z A B F N P T V X');
const GREEK = table(
  'α:alpha β:beta γ:gamma δ:delta θ:theta λ:lambda μ:mu π:pi σ:sigma ω:omega Γ:Gamma Δ:Delta Ω:Omega',
);
const BINARY = table('+ - + - ×:times ⋅:cdot:dot.op ±:pm:plus.minus ∪:cup:union');
const RELATIONS = table('= = = < ≤:le:<= ≥:ge:>= ≠:ne:!= ≈:approx ∈:in →:to:-> ⊂:subset ≡:equiv');
const FUNCTIONS = table('sin:sin cos:cos log:log exp:exp');
const ACCENTS = table('\u0302:hat \u0303:tilde \u0305:bar:macron \u20d7:vec:arrow \u0307:dot');
const BLACKBOARD = table(
  'ℂ:mathbb{C}:CC ℕ:mathbb{N}:NN ℝ:mathbb{R}:RR ℤ:mathbb{Z}:ZZ ℒ:mathcal{L}:cal(L) ℱ:mathcal{F}:cal(F)',
);
const OPERATORS = table('∑:sum ∏:prod:product');
const FENCES = ['()', '[]', '||'];
const SYNTAXES = ['latex', 'typst', 'omml'];

/** Fills the numbered holes of a template for each syntax. */
const fill = (templates, ...parts) =>
  Object.fromEntries(
    SYNTAXES.map((syntax, k) => [syntax, templates[k].replace(/#(\d)/g, (_, hole) => parts[hole][syntax])]),
  );

const joined = (...parts) =>
  fill(
    SYNTAXES.map((_, k) => parts.map((_, hole) => `#${hole}`).join(k < 2 ? ' ' : '')),
    ...parts,
  );

const SUB = ['#0_{#1}', '#0_(#1)', tag('sSub', tag('e', '#0'), tag('sub', '#1'))];
const SUP = ['#0^{#1}', '#0^(#1)', tag('sSup', tag('e', '#0'), tag('sup', '#1'))];
const SUB_SUP = ['#0_{#1}^{#2}', '#0_(#1)^(#2)', tag('sSubSup', tag('e', '#0'), tag('sub', '#1'), tag('sup', '#2'))];
const FRACTION = ['\\frac{#0}{#1}', 'frac(#0, #1)', tag('f', tag('num', '#0'), tag('den', '#1'))];
const ROOT = ['\\sqrt{#0}', 'sqrt(#0)', tag('rad', tag('radPr', property('degHide', 1)), tag('deg'), tag('e', '#0'))];
const CUBE_ROOT = ['\\sqrt[3]{#0}', 'root(3, #0)', tag('rad', tag('deg', run('3')), tag('e', '#0'))];
const CALL = ['#0(#1)', '#0 (#1)', `#0${fence('(', ')', '#1')}`];
const FUNCTION = ['#0 #1', '#0 #1', tag('func', tag('fName', '#0'), tag('e', '#1'))];
const OVERLINE = ['\\overline{#0}', 'overline(#0)', tag('bar', tag('barPr', property('pos', 'top')), tag('e', '#0'))];
const INTEGRAL = [
  '\\int_{#0}^{#1} #2\\,dx',
  'integral_(#0)^(#1) #2 thin d x',
  nary('∫', '#0', '#1', `#2${run('d')}${run('x')}`),
];
const LIMIT = [
  '\\lim_{#0\\to\\infty} #1',
  'lim_(#0 -> infinity) #1',
  tag('func', tag('fName', tag('limLow', tag('e', run('lim')), tag('lim', '#0', run('→'), run('∞')))), tag('e', '#1')),
];
const SQUARE = [
  '\\begin{pmatrix}#0&#1\\\\#2&#3\\end{pmatrix}',
  'mat(#0, #1; #2, #3)',
  fence('(', ')', matrix(['#0', '#1'], ['#2', '#3'])),
];
const COLUMN = [
  '\\begin{bmatrix}#0\\\\#1\\\\#2\\end{bmatrix}',
  'mat(delim: "[", #0; #1; #2)',
  fence('[', ']', matrix(['#0'], ['#1'], ['#2'])),
];
const CASES = [
  '\\begin{cases}#0&x>#1\\\\#2&x<#3\\end{cases}',
  'cases(#0 & quad x > #1, #2 & quad x < #3)',
  fence('{', '', matrix(['#0', `${run('x')}${run('>')}#1`], ['#2', `${run('x')}${run('<')}#3`])),
];
const fenced = ([open, close]) => [`\\left${open}#0\\right${close}`, `lr(${open}#0${close})`, fence(open, close, '#0')];
const accented = ({ character, latex, typst }) => [
  `${latex}{#0}`,
  `${typst}(#0)`,
  tag('acc', tag('accPr', property('chr', character)), tag('e', '#0')),
];
const series = ({ character, latex, typst }) => [
  `${latex}_{#0=1}^{#1} #2`,
  `${typst}_(#0=1)^(#1) #2`,
  nary(character, `#0${run('=')}${run('1')}`, '#1', '#2'),
];

export function randomFormulas(seed, count) {
  const random = generator(seed);
  const pick = (list) => list[Math.floor(random() * list.length)];
  const number = () => table(String(1 + Math.floor(random() * 20)))[0];
  const variable = () => pick(random() < 0.7 ? LETTERS : GREEK);
  const small = (depth) => (random() < 0.4 ? number() : depth > 0 && random() < 0.5 ? sum(depth - 1) : variable());

  const simpleTerms = [
    variable,
    variable,
    () => joined(number(), variable()),
    () => fill(SUB, variable(), small(0)),
    () => fill(SUP, variable(), small(0)),
  ];
  const terms = [
    ...simpleTerms,
    (depth) => fill(SUP, variable(), small(depth)),
    () => fill(SUB_SUP, variable(), small(1), small(0)),
    (depth) => fill(FRACTION, sum(depth - 1), sum(depth - 1)),
    (depth) => fill(FRACTION, number(), sum(depth - 1)),
    (depth) => fill(ROOT, sum(depth - 1)),
    (depth) => fill(CUBE_ROOT, sum(depth - 1)),
    (depth) => fill(SUP, fill(fenced(pick(FENCES)), sum(depth - 1)), number()),
    () => fill(CALL, pick(table('f g h F')), sum(0)),
    () => fill(FUNCTION, pick(FUNCTIONS), variable()),
    () => fill(accented(pick(ACCENTS)), pick(LETTERS)),
    () => fill(OVERLINE, joined(variable(), variable())),
    () => pick(BLACKBOARD),
    (depth) => fill(series(pick(OPERATORS)), pick(LETTERS), variable(), term(depth - 1)),
    (depth) => fill(INTEGRAL, small(0), small(0), term(depth - 1)),
    (depth) => fill(LIMIT, pick(LETTERS), term(depth - 1)),
  ];
  const term = (depth) => pick(depth > 0 ? terms : simpleTerms)(depth);
  const sum = (depth) => (random() < 0.5 ? term(depth) : joined(term(depth), pick(BINARY), term(depth)));
  const cells = (length) => Array.from({ length }, () => term(1));
  const blocks = [
    () => fill(SQUARE, ...cells(4)),
    () => fill(COLUMN, ...cells(3)),
    () => fill(CASES, sum(1), number(), sum(1), number()),
  ];

  return Array.from({ length: count }, (_, k) => {
    const isDisplayed = k % 2 === 1;
    const right = isDisplayed && random() < 0.2 ? pick(blocks)() : sum(isDisplayed ? 2 : 1);
    return { ...joined(pick(simpleTerms)(), pick(RELATIONS), right), isDisplayed };
  });
}
