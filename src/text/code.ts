// What tells a line of a program from prose: its wording, and its font's name.

const PROGRAM_LINE = [
  // A statement or a block.
  /(?:\w[([].*[)\]]|=\s?\S+|\+\+|\b(?:return|break)\b.*);\s*(?:\/\/.*)?$|[{}][;,)]?\s*(?:\/\/.*)?$/,
  // A comment, a directive or a prompt.
  /^(?:\/\/|\/\*|#(?:include|define|if|endif|!)|>>> |\$ [a-z./])/,
  // A declaration.
  /^(?:import [\w.*]+(?: as \w+|;)?$|from [\w.]+ import |(?:def|class) \w+ ?\(.*:$|(?:public|private|static|void) .*[;(])/,
  // An assignment of a call, a call alone, a member of a JSON object, or an XML element.
  /^[\w.[\]]{2,}\s?[+-]?=\s?[\w.]{3,}\(.*\)$|^[a-z_][\w.]{3,}\(.*\)$|^"[^"]+"\s?:\s?\S|^<.*(?:<\/\w|="|\/>).*|^<\/\w+>$/,
];

/** Each of those has one of these signs or starts. Prose seldom has, but for a closing semicolon or bracket. */
const MAY_BE_PROGRAM = /[;{}]|^[/#>$"<]|^(?:import|from|def|class|public|private|static|void) |\)$/;

export const isProgramLine = (text: string): boolean =>
  MAY_BE_PROGRAM.test(text) && PROGRAM_LINE.some((pattern) => pattern.test(text));

const MONOSPACE_NAMES = [
  /mono(?!type)|courier|consol|menlo|monaco|typewriter|lettergothic|nimbusmon|cursor|(?:source|fira|cascadia) ?code/i,
  /^(?:CM(?:I|SL)?TT|(?:SF|EC)(?:TT|IT|ST)\d|(?:T1|T)XB?TT)/i,
];

/** Whether a font's name says that it is one of those in which code is set. */
export const isMonospaceName = (font: string): boolean => MONOSPACE_NAMES.some((pattern) => pattern.test(font));
