// The characters of an equation as LaTeX.

/** Each entry is a character followed by its command. */
const commands = (entries: string): Map<string, string> =>
  new Map(entries.split(/\s+/).map((entry) => [entry[0], entry.slice(1)]));

const COMMANDS =
  commands(`αalpha βbeta γgamma δdelta εvarepsilon ϵepsilon ζzeta ηeta θtheta ιiota κkappa λlambda μmu νnu ξxi
  πpi ρrho σsigma τtau υupsilon φvarphi ϕphi χchi ψpsi ωomega ΓGamma ΔDelta ∆Delta ΘTheta ΛLambda ΞXi ΠPi ΣSigma ΦPhi
  ΨPsi ΩOmega ∑sum ∏prod ∫int ∬iint ∭iiint ∮oint ⋃bigcup ⋂bigcap ∞infty ∂partial ∇nabla ±pm ∓mp ×times ÷div ·cdot ⋅cdot
  ∙cdot ∘circ ≤le ≥ge ≠ne ≈approx ≡equiv ∼sim ≅cong ∝propto ≪ll ≫gg ∈in ∉notin ⊂subset ⊆subseteq ⊃supset ⊇supseteq ∪cup
  ∩cap ∅emptyset ∀forall ∃exists ¬neg ∧wedge ∨vee →to ←leftarrow ↔leftrightarrow ⇒Rightarrow ⇐Leftarrow ⇔Leftrightarrow
  …ldots ⋯cdots ⋮vdots ⋱ddots ⊥perp ∥parallel ∠angle ⊕oplus ⊗otimes ⟨langle ⟩rangle 〈langle 〉rangle ⌊lfloor ⌋rfloor
  ⌈lceil ⌉rceil ‖Vert ℏhbar ℓell \\backslash ~sim ^wedge`);

export const ACCENTS =
  commands(`\u0300grave \u0301acute \u0302hat ^hat \u0303tilde ~tilde \u0304bar \u0305overline ¯bar \u0306breve
  \u0307dot ˙dot \u0308ddot \u030ccheck \u20d7vec →vec`);

const FUNCTIONS =
  /^(?:(?:arc)?(?:sin|cos|tan)|(?:sin|cos|tan|cot)h|cot|sec|csc|log|ln|lg|exp|lim|max|min|sup|inf|det|gcd)$/;

export function latexOfText(text: string): string {
  // PowerPoint saves a variable as a mathematical italic letter, which is how LaTeX prints a plain one.
  return text
    .replace(/[\u210e\u{1d434}-\u{1d467}\u{1d6e2}-\u{1d71b}]/gu, (letter) => letter.normalize('NFKC'))
    .replace(/[\u2061-\u2064\u200b]/g, '')
    .replace(/[^a-z\d]/gi, (sign) => {
      const command = COMMANDS.get(sign);
      return command ? `\\${command} ` : sign.replace(/[{}#$%&_]/, '\\$&').replace('−', '-');
    })
    .replace(/\p{Script=Han}+/gu, '\\text{$&}');
}

/** A function's name as its command; anything else as it is. */
export const latexOfName = (latex: string): string => (FUNCTIONS.test(latex) ? `\\${latex} ` : latex);

/** In braces, unless it is a single sign. */
export const grouped = (latex: string): string => (/^(?:.|\\[a-z]+ ?)$/iu.test(latex) ? latex.trim() : `{${latex}}`);
