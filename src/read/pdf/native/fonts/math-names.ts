// The names that mathematical fonts give their glyphs, beyond Adobe's list or against it.
import { styledLetter } from '../../../../model/math.js';

/** Names and characters by turns. */
export function namedCharacters(list: string): Map<string, string> {
  const items = list.trim().split(/[ \n]+/);
  return new Map(items.flatMap((name, i) => (i % 2 ? [] : [[name, items[i + 1]] as const])));
}

const COMPUTER_MODERN = `epsilon1 ϵ rho1 ϱ pi1 ϖ lscript ℓ vector \u20d7 tie ⁀ star ⋆ flat ♭ natural ♮ sharp ♯
  slurbelow ⌣ slurabove ⌢ prime ′ bardbl ‖ minusplus ∓ circledot ⊙ circleminus ⊖ circledivide ⊘ circlecopyrt ○
  diamondmath ⋄ equivasymptotic ≍ lessmuch ≪ greatermuch ≫ precedes ≺ follows ≻ precedesequal ⪯ followsequal ⪰
  similarequal ≃ owner ∋ triangle △ triangleinv ▽ triangleleft ◁ triangleright ▷ negationslash \u0338 mapsto ↦
  mapstochar ↦ latticetop ⊤ unionmulti ⊎ unionsq ⊔ intersectionsq ⊓ subsetsqequal ⊑ supersetsqequal ⊒ turnstileleft ⊢
  turnstileright ⊣ floorleft ⌊ floorright ⌋ ceilingleft ⌈ ceilingright ⌉ angbracketleft ⟨ angbracketright ⟩
  wreathproduct ≀ coproduct ∐ nabla ∇ contintegral ∮ arrownortheast ↗ arrowsoutheast ↘ arrownorthwest ↖
  arrowsouthwest ↙ arrowbothv ↕ arrowdblbothv ⇕ arrowhookleft ↪ arrowhookright ↩ arrowlefttophalf ↼ arrowleftbothalf ↽
  arrowrighttophalf ⇀ arrowrightbothalf ⇁ hat ˆ radicallow √`;

/** The pieces of which tall and wide signs are built. */
const PIECES = `vextendsingle | vextenddouble ‖ barex | bardblex ‖ arrowvertex ⏐ arrowvertexdbl ‖ arrowtp ↑ arrowbt ↓
  arrowdbltp ⇑ arrowdblbt ⇓ arrowhorizex ⎯ braceex ⎪ parenlefttp ⎛ parenleftex ⎜ parenleftbt ⎝ parenrighttp ⎞
  parenrightex ⎟ parenrightbt ⎠ bracketlefttp ⎡ bracketleftex ⎢ bracketleftbt ⎣ bracketrighttp ⎤ bracketrightex ⎥
  bracketrightbt ⎦ bracelefttp ⎧ braceleftmid ⎨ braceleftbt ⎩ bracerighttp ⎫ bracerightmid ⎬ bracerightbt ⎭
  radicalbt ⎷ radicalvertex ⏐ radicaltp ⏐ radicalex ‾ integralex ⎮ bracehtipdownleft ⏞ bracehtipdownright ⏞
  bracehtipupleft ⏟ bracehtipupright ⏟ bracehext ⎯`;

const AMS = `squaredot ⊡ squareplus ⊞ squaremultiply ⊠ square □ squaresolid ■ squaresmallsolid ▪ diamondsolid ⧫
  clockwise ↻ anticlockwise ↺ harpoonleftright ⇌ harpoonrightleft ⇋ squareminus ⊟ forces ⊩ forcesbar ⊪ satisfies ⊨
  dblarrowheadright ↠ dblarrowheadleft ↞ dblarrowleft ⇇ dblarrowright ⇉ dblarrowup ⇈ dblarrowdwn ⇊ harpoonupright ↾
  harpoondownright ⇂ harpoonupleft ↿ harpoondownleft ⇃ arrowtailright ↣ arrowtailleft ↢ arrowparrleftright ⇆
  arrowparrrightleft ⇄ squiggleright ⇝ squiggleleftright ↭ circleequal ≗ followsorequal ≿ greaterorsimilar ≳
  greaterorapproxeql ⪆ multimap ⊸ because ∵ equalsdots ≑ defines ≜ precedesorequal ≾ lessorsimilar ≲ lessorapproxeql ⪅
  equalorless ⪕ equalorgreater ⪖ precedesorcurly ≼ lessdblequal ≦ lessorequalslant ⩽ lessorgreater ≶ primereverse ‵
  equaldotrightleft ≓ equaldotleftright ≒ followsorcurly ≽ greaterdblequal ≧ greaterorequalslant ⩾ greaterorless ≷
  squareimage ⊏ squareoriginal ⊐ trianglerightequal ⊵ triangleleftequal ⊴ between ≬ triangledownsld ▼ trianglerightsld ▶
  triangleleftsld ◀ trianglesolid ▲ lessequalgreater ⋚ greaterlessequal ⋛ Yen ¥ check ✓ orunderscore ⊻ nand ⊼
  measuredangle ∡ sphericalangle ∢ smile ⌣ frown ⌢ subsetdbl ⋐ supersetdbl ⋑ uniondbl ⋓ intersectiondbl ⋒ uprise ⋏
  downfall ⋎ multiopenleft ⋋ multiopenright ⋌ subsetdblequal ⫅ supersetdblequal ⫆ muchless ⋘ muchgreater ⋙
  rightanglenw ⌜ rightanglene ⌝ rightanglesw ⌞ rightanglese ⌟ circleR ® circleS Ⓢ fork ⋔ dotplus ∔ revsimilar ∽
  revasymptequal ⋍ maltesecross ✠ complement ∁ intercal ⊺ circlering ⊚ circleasterisk ⊛ lessornotequal ≨
  greaterornotequal ≩ notlessequal ≰ notgreaterequal ≱ notless ≮ notgreater ≯ notprecedes ⊀ notfollows ⊁
  lessornotdbleql ≨ greaterornotdbleql ≩ notlessorslnteql ≰ notgreaterorslnteql ≱ lessnotequal ⪇ greaternotequal ⪈
  notsimilar ≁ notapproxequal ≇ notsubsetoreql ⊊ notsupersetoreql ⊋ subsetornotdbleql ⫋ supersetornotdbleql ⫌
  subsetornoteql ⫋ supersetornoteql ⫌ subsetnoteql ⊊ supersetnoteql ⊋ notsubseteql ⊈ notsuperseteql ⊉ notparallel ∦
  notbar ∤ notshortbar ∤ notshortparallel ∦ notturnstile ⊬ notforces ⊮ notsatisfies ⊭ nottriangleleft ⋪
  nottriangleright ⋫ notarrowleft ↚ notarrowright ↛ notdblarrowleft ⇍ notdblarrowright ⇏ notdblarrowboth ⇎
  notarrowboth ↮ notexistential ∄ Omegainv ℧ equalorsimilar ≂ beth ℶ gimel ℷ daleth ℸ lessdot ⋖ greaterdot ⋗
  multicloseleft ⋉ multicloseright ⋊ barshort ∣ parallelshort ∥ integerdivide ∖ approxorequal ≊ archleftdown ↶
  archrightdown ↷ Digamma ϝ planckover2pi ℏ planckover2pi1 ℏ`;

/** Of the tx, px and kp families. */
const TIMES = `nequal ≠ nelement ∉ nowner ∌ nequivalence ≢ nsimilar ≁ napproxequal ≉ npropersubset ⊄ npropersuperset ⊅
  simequal ≅ doteq ≐ colonequal ≔ equalcolon ≕ parallel ∥ parallel1 ⫽ nparallel ∦ dblbracketleft ⟦ dblbracketright ⟧
  multicloseboth ⋈ Diamond ◇ leadsto ⇝ iinteg ∬ iiinteg ∭ dblcontinteg ∯ Perpendicular ⫫ g1 g y1 y v1 v w1 w`;

export const MATH_NAMES = [COMPUTER_MODERN, PIECES, AMS, TIMES].join(' ');

/** Where a mathematical font means another character than Adobe's list does. */
const REDEFINED = namedCharacters(`phi ϕ phi1 φ mu μ Delta Δ Omega Ω openbullet ∘ periodcentered ⋅ asteriskmath ∗
  angleleft ⟨ angleright ⟩ Rfractur ℜ Ifractur ℑ`);
const LARGE_OPERATORS = namedCharacters(`union ⋃ intersection ⋂ unionmulti ⨄ unionsq ⨆ logicaland ⋀ logicalor ⋁
  circledot ⨀ circleplus ⨁ circlemultiply ⨂`);
const ALPHABETS = { bbb: 'blackboard', cal: 'script', scr: 'script', frak: 'fraktur' } as const;
/** STIX numbers its calligraphic capitals in the private area. */
const STIX_CALLIGRAPHIC_A = 0xe22d;

/** What a name means in a mathematical font only. */
export function textOfMathName(name: string): string | undefined {
  const [, letter, style] = /^([A-Za-z])(bbb|cal|scr|frak)$/.exec(name.replace(/^bb([A-Za-z])$/, '$1bbb')) ?? [];
  if (letter) return styledLetter(letter, ALPHABETS[style as keyof typeof ALPHABETS]);
  const capital = Number.parseInt(/^uni(E2[2-4][\dA-F])$/.exec(name)?.[1] ?? '', 16) - STIX_CALLIGRAPHIC_A;
  if (capital >= 0 && capital < 26) return styledLetter(String.fromCharCode(0x41 + capital), 'script');
  if (/^uni23D[C-F]\.ex$/.test(name)) return '⎯';
  return REDEFINED.get(name) ?? LARGE_OPERATORS.get(/^(.+)(?:text|display)$/.exec(name)?.[1] ?? '');
}
