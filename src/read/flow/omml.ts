// Office's equations (OMML) as LaTeX.
import { childOf, childrenOf, prefixedAttribute, textOf, type XmlElement } from '../container/xml.js';
import { ACCENTS, grouped, latexOfName, latexOfText } from './latex.js';

const UNPRINTED = /Pr$|^(?:del|moveFrom)$/;

function setting(element: XmlElement, name: string): string | undefined {
  const found = childOf(element, `${element.local}Pr`, name);
  return found && (prefixedAttribute(found.attributes, 'val') ?? '');
}

const script = (sign: string, latex: string): string => (latex ? `${sign}{${latex}}` : '');
const fence = (side: string, sign: string): string => `\\${side}${latexOfText(sign) || '.'}`;

function latexOf(element: XmlElement | undefined): string {
  if (!element || UNPRINTED.test(element.local)) return '';
  const part = (name: string): string => latexOf(childOf(element, name));
  const parts = (parent: XmlElement): string[] => childrenOf(parent, 'e').map(latexOf);
  const scripts = (): string => script('_', part('sub')) + script('^', part('sup'));
  switch (element.local) {
    case 't':
      return latexOfText(textOf(element));
    case 'f':
      if (setting(element, 'type') === 'lin') return `${grouped(part('num'))}/${grouped(part('den'))}`;
      if (setting(element, 'type') === 'noBar') return `{${part('num')} \\atop ${part('den')}}`;
      return `\\frac{${part('num')}}{${part('den')}}`;
    case 'sSub':
    case 'sSup':
    case 'sSubSup':
      return grouped(latexOfName(part('e'))) + scripts();
    case 'sPre':
      return `{}${scripts()}${part('e')}`;
    case 'rad':
      return `\\sqrt${part('deg').replace(/.+/s, '[$&]')}{${part('e')}}`;
    case 'nary':
      return `${latexOfText(setting(element, 'chr') || '∫').trim()}${scripts()} ${part('e')}`;
    case 'd': {
      const inside = parts(element).join(latexOfText(setting(element, 'sepChr') ?? '|'));
      return (
        fence('left', setting(element, 'begChr') ?? '(') + inside + fence('right', setting(element, 'endChr') ?? ')')
      );
    }
    case 'func':
      return `${latexOfName(part('fName'))}{${part('e')}}`;
    case 'limLow': {
      const base = latexOfName(part('e'));
      return base.startsWith('\\') ? base.trim() + script('_', part('lim')) : `\\underset{${part('lim')}}{${base}}`;
    }
    case 'limUpp':
      return `\\overset{${part('lim')}}{${part('e')}}`;
    case 'acc':
      return `\\${ACCENTS.get(setting(element, 'chr') ?? '') ?? 'hat'}{${part('e')}}`;
    case 'bar':
      return `\\${setting(element, 'pos') === 'top' ? 'overline' : 'underline'}{${part('e')}}`;
    case 'groupChr':
      return `\\${setting(element, 'pos') === 'top' ? 'overbrace' : 'underbrace'}{${part('e')}}`;
    case 'borderBox':
      return `\\boxed{${part('e')}}`;
    case 'm':
      return `\\begin{matrix}${childrenOf(element, 'mr')
        .map((row) => parts(row).join(' & '))
        .join(' \\\\ ')}\\end{matrix}`;
    case 'eqArr':
      return `\\begin{aligned}${parts(element).join(' \\\\ ').replaceAll('\\&', '&')}\\end{aligned}`;
    case 'oMathPara':
      return childrenOf(element, 'oMath').map(latexOf).join(' \\\\ ');
    default:
      return childrenOf(element).map(latexOf).join('');
  }
}

/** `equation` is an m:oMath or m:oMathPara. */
export const latexOfOmml = (equation: XmlElement): string => latexOf(equation).trim();
