// MathML as LaTeX.
import { childrenOf, textOf, type XmlElement } from '../container/xml.js';
import { ACCENTS, grouped, latexOfName, latexOfText } from './latex.js';

const isCommand = (latex: string): boolean => /^\\[a-z]+ ?$/.test(latex);

function latexOf(element: XmlElement): string {
  const children = childrenOf(element);
  if (element.local === 'semantics') {
    const source = children.find((child) => child.attributes.encoding === 'application/x-tex');
    return source ? textOf(source) : children.slice(0, 1).map(latexOf).join('');
  }
  const parts = children.map(latexOf);
  const [first = '', second = '', third = ''] = parts;
  switch (element.local) {
    case 'mi':
    case 'mn':
    case 'mo':
      return latexOfName(latexOfText(textOf(element).trim()));
    case 'mtext':
    case 'ms':
      return `\\text{${textOf(element).replace(/[{}#$%&_]/g, '\\$&')}}`;
    case 'mfrac':
      return `\\frac{${first}}{${second}}`;
    case 'msqrt':
      return `\\sqrt{${parts.join('')}}`;
    case 'mroot':
      return `\\sqrt[${second}]{${first}}`;
    case 'msub':
      return `${grouped(first)}_{${second}}`;
    case 'msup':
      return `${grouped(first)}^{${second}}`;
    case 'msubsup':
    case 'munderover':
      return `${grouped(first)}_{${second}}^{${third}}`;
    case 'munder':
      return isCommand(first) ? `${grouped(first)}_{${second}}` : `\\underset{${second}}{${first}}`;
    case 'mover': {
      const accent = ACCENTS.get(textOf(children[1]).trim());
      return accent ? `\\${accent}{${first}}` : `\\overset{${second}}{${first}}`;
    }
    case 'mfenced':
      return (
        latexOfText(element.attributes.open ?? '(') + parts.join(',') + latexOfText(element.attributes.close ?? ')')
      );
    case 'mtable':
      return `\\begin{matrix}${parts.join(' \\\\ ')}\\end{matrix}`;
    case 'mtr':
      return parts.join(' & ');
    default:
      return parts.join('');
  }
}

export const latexOfMathMl = (math: XmlElement): string => latexOf(math).trim();
