// The signs of mathematics: the part that each plays in a formula, and how LaTeX writes it.

/** TeX's classes of atom, with `bar` for delimiters that both open and close, and `large` for operators such as ∑. */
export type SignClass = 'ordinary' | 'binary' | 'relation' | 'open' | 'close' | 'bar' | 'punctuation' | 'large';

/** Each entry is a character, followed by its command if it does not stand for itself. */
const SIGNS: Record<SignClass, string> = {
  ordinary: `αalpha βbeta γgamma δdelta εvarepsilon ϵepsilon ζzeta ηeta θtheta ϑvartheta ιiota κkappa ϰvarkappa λlambda
    μmu µmu νnu ξxi οomicron πpi ϖvarpi ρrho ϱvarrho σsigma ςvarsigma τtau υupsilon φvarphi ϕphi χchi ψpsi ωomega ϝdigamma
    ΓGamma ΔDelta ∆Delta ΘTheta ΛLambda ΞXi ΠPi ΣSigma ΥUpsilon ϒUpsilon ΦPhi ΨPsi ΩOmega \u2126Omega ℧mho
    ∞infty ∂partial ∇nabla ∅emptyset ⌀emptyset ∀forall ∃exists ∄nexists ¬neg ℏhbar ħhbar ℓell ℘wp ℵaleph ℶbeth ℷgimel ℸdaleth
    ıimath ȷjmath ∠angle ∡measuredangle ∢sphericalangle △triangle ▽triangledown ▲blacktriangle □square ■blacksquare
    ◊lozenge ◇Diamond ⊤top …ldots ⋯cdots ⋮vdots ⋱ddots ′prime ‵backprime √surd ♭flat ♮natural ♯sharp ♣clubsuit
    ♢diamondsuit ♡heartsuit ♠spadesuit ∁complement §S ¶P ✓checkmark \\backslash / ! ? @ . %% ## && $$ __`,
  binary: `+ - ±pm ∓mp ×times ÷div ⋅cdot ·cdot ∙cdot ⬝cdot •bullet ∘circ ◦circ * ⋆star ⋄diamond ○bigcirc ⊕oplus ⊖ominus
    ⊗otimes ⊘oslash ⊙odot ⊚circledcirc ⊛circledast ⊞boxplus ⊟boxminus ⊠boxtimes ⊡boxdot ∪cup ∩cap ⊎uplus ⊔sqcup ⊓sqcap
    ∧wedge ∨vee ⊻veebar ⊼barwedge ∖setminus ⧵setminus ≀wr ⋉ltimes ⋊rtimes ⊺intercal ∔dotplus †dagger ‡ddagger ⨿amalg
    ◁triangleleft ▷triangleright`,
  relation: `= < > : ≤le ≥ge ⩽leqslant ⩾geqslant ≦leqq ≧geqq ≠ne ≈approx ≊approxeq ≡equiv ∼sim ~sim ∽backsim ≃simeq ≅cong
    ≌cong ≍asymp ≐doteq ≜triangleq ≔coloneqq ≕eqqcolon ∝propto ≪ll ≫gg ⋘lll ⋙ggg ≲lesssim ≳gtrsim ⪅lessapprox ⪆gtrapprox
    ≶lessgtr ≷gtrless ≺prec ≻succ ⪯preceq ⪰succeq ≼preccurlyeq ≽succcurlyeq ∈in ∊in ∉notin ∋ni ⊂subset ⊃supset ⊆subseteq
    ⊇supseteq ⊊subsetneq ⊋supsetneq ⫋subsetneqq ⫌supsetneqq ⫅subseteqq ⫆supseteqq ⊈nsubseteq ⊉nsupseteq ⋐Subset ⊏sqsubset
    ⊐sqsupset ⊑sqsubseteq ⊒sqsupseteq ⊲vartriangleleft ⊳vartriangleright ⊴trianglelefteq ⊵trianglerighteq ⊥perp ⟂perp
    ∥parallel ∦nparallel ∤nmid ⊢vdash ⊣dashv ⊨models ⊧models ⊩Vdash ⊬nvdash ⊭nvDash ≮nless ≯ngtr ≰nleq ≱ngeq ≁nsim ≇ncong
    ⋈bowtie ⌣smile ⌢frown ∴therefore ∵because →to ←leftarrow ↔leftrightarrow ↑uparrow ↓downarrow ↕updownarrow ⇒Rightarrow
    ⇐Leftarrow ⇔Leftrightarrow ⇑Uparrow ⇓Downarrow ⇕Updownarrow ⟶longrightarrow ⟵longleftarrow ⟷longleftrightarrow
    ⟹Longrightarrow ⟸Longleftarrow ⟺Longleftrightarrow ↦mapsto ⟼longmapsto ↪hookrightarrow ↩hookleftarrow ↗nearrow
    ↘searrow ↖nwarrow ↙swarrow ↠twoheadrightarrow ↞twoheadleftarrow ↣rightarrowtail ⇝rightsquigarrow ⇀rightharpoonup
    ⇁rightharpoondown ↼leftharpoonup ↽leftharpoondown ↾upharpoonright ⇌rightleftharpoons ⇋leftrightharpoons
    ⇄rightleftarrows ⇆leftrightarrows ⇉rightrightarrows ↛nrightarrow ⇏nRightarrow ⇎nLeftrightarrow ↷curvearrowright ⊸multimap`,
  open: '( [ {{ ⟨langle ⌊lfloor ⌈lceil ⟦llbracket ⌜ulcorner',
  close: ') ] }} ⟩rangle ⌋rfloor ⌉rceil ⟧rrbracket ⌝urcorner',
  bar: '| ‖|',
  punctuation: ', ;',
  large: `∑sum ∏prod ∐coprod ∫int ∬iint ∭iiint ∮oint ∯oiint ⋃bigcup ⋂bigcap ⋀bigwedge ⋁bigvee ⨁bigoplus ⨂bigotimes
    ⨀bigodot ⨄biguplus ⨆bigsqcup`,
};

export interface Sign {
  role: SignClass;
  latex: string;
}

const signs = new Map(
  Object.entries(SIGNS).flatMap(([role, entries]) =>
    entries.split(/\s+/).map((entry): [string, Sign] => {
      const latex = entry.length > 1 ? `\\${entry.slice(1)}` : entry;
      return [entry[0], { role: role as SignClass, latex }];
    }),
  ),
);

/** Each entry is a character, followed by the one that it is another form of. */
const VARIANTS = new Map(
  '−- –- ‒- ‐- ‑- ˗- ˂< ˃> ⨯× ∗* ∣| ∶: ⁄/ ∕/ \u2329⟨ \u232a⟩ \u3008⟨ \u3009⟩ ＝= ＋+ －- ＜< ＞> （( ）) ［[ ］] ｛{ ｝} ｜| ，, ；; ：: ．. ＇′'
    .split(' ')
    .map((pair) => [pair[0], pair[1]]),
);

/** The usual form of a sign that has several, such as the hyphen for every minus. */
export const usualSign = (character: string): string => VARIANTS.get(character) ?? character;

export const signOf = (character: string): Sign | undefined => signs.get(usualSign(character));

const OPERATORS = new Set(
  [...signs.values()].flatMap(({ role, latex }) => (role === 'binary' || role === 'relation' ? latex : [])),
);

/** Whether a formula was broken between these two pieces of LaTeX, as it may be beside an operator. */
export const isBrokenBetween = (before: string, after: string): boolean =>
  OPERATORS.has(/(?:\\[a-zA-Z]+|.)$/.exec(before.slice(-30))?.[0] ?? '') ||
  OPERATORS.has(/^(?:\\[a-zA-Z]+|[^-])/.exec(after)?.[0] ?? '');

/** An equation's number as plain symbols, for a formula in a line or cell: LaTeX allows `\tag` only in a display. */
export const withInlineTag = (latex: string): string => latex.replace(/ \\tag\{(.*)\}$/, '\\qquad\\text{($1)}');

/** The command for each accent, whether it combines or stands alone. */
export const ACCENTS = new Map(
  `\u0300grave \`grave \u0301acute ´acute \u0302hat ˆhat ^hat \u0303tilde ˜tilde \u0304bar \u0305bar ¯bar ˉbar ‾bar
  \u0306breve ˘breve \u0307dot ˙dot \u0308ddot ¨ddot \u030amathring ˚mathring \u030ccheck ˇcheck \u20d7vec \u20d1vec
  \u20d6overleftarrow \u20d0overleftarrow \u20e1overleftrightarrow`
    .split(/[ \n]+/)
    .map((entry) => [entry[0], entry.slice(1)]),
);

/** The functions that LaTeX has commands for. */
const FUNCTION_COMMANDS = new Set(
  `sin cos tan cot sec csc arcsin arccos arctan sinh cosh tanh coth log ln lg exp lim liminf limsup max min sup inf det gcd
  arg deg dim hom ker Pr`.split(/\s+/),
);
const FUNCTION_NAMES = new Set([
  ...FUNCTION_COMMANDS,
  ...'argmax argmin arccot sech csch sgn tr Tr diag mod lcm erf erfc Re Im Var Cov var cov softmax'.split(' '),
]);

export const isFunctionName = (name: string): boolean => FUNCTION_NAMES.has(name);

export const latexOfFunction = (name: string): string =>
  FUNCTION_COMMANDS.has(name) ? `\\${name}` : `\\operatorname{${name}}`;

/** Whether a function's subscript may be set under its name. */
export const takesLimits = (name: string): boolean => /^(?:arg)?(?:lim|max|min|sup|inf|det|gcd|Pr)/.test(name);

/** Plain text as the argument of `\text`. */
export const latexOfProse = (text: string): string =>
  text.replace(/[\\~^{}#$%&_]/g, (sign) => {
    const name = { '\\': 'textbackslash', '~': 'textasciitilde', '^': 'textasciicircum' }[sign];
    return name ? `\\${name}{}` : `\\${sign}`;
  });

/** Joins pieces of LaTeX, with a space only where a command's name would run on into a letter. */
export function joinLatex(pieces: readonly string[]): string {
  let last = '';
  let joined = '';
  for (const piece of pieces) {
    joined += /\\[a-zA-Z]+$/.test(last) && /^\p{L}/u.test(piece) ? ` ${piece}` : piece;
    last = piece || last;
  }
  return joined;
}
