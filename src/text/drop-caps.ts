// A drop cap is usually the first letter of a word, but A and I are English words too.

/** The consonants that an English word can begin with, up to its first vowel. */
const WORD_START =
  /^(?:[b-df-hj-np-tvwyz]|[bcfgp][lr]|[dt][rw]|[cpstw]h|thr|s(?:[cklmnptw]|[cpt]r|ch|pl|qu)|kn|qu|wr)[aeiouy]/;
/** Common words that begin with A, and whose rest could be taken for a word. */
const A_WORDS = new RegExp(
  `^a(?:${[
    'bando|bil|ble|board|bol|bor[it]|bou|bove|broad|brup|bund|bus[ei]|cade|chie|cid|cous|cros|cry|cut|dam|dapt|deq|dol|dop|dul',
    'far|fraid|fric|gain|gen[cdt]|ge[ds]|gil|ging|gree|gri|head|kin|lar|las|lex|lert|lic|lign|lik|liv|lon|loud|lum|ma[tz]|men|meri',
    'mid|mong|moun|nal|natom|nec|nim|non|noth|ny|pac|part|pol|pril|rab|rea|ren|ris|riz|round|sia|sid|sleep|sp[ei]|stro|ston|sy',
    'thle|then|tom|top|trop|typ|vail|ven|ver[as]|via|void|wa[ikry]|wes|wful|zur',
  ].join('|')})`,
);
/** What follows the pronoun I at the start of a text. */
const AFTER_I =
  /^(?:am|was|have|had|do|did|don.t|can|could|will|would|should|must|first|once|never|often|still|recently|always|think|thought|know|knew|met|saw|went|got|grew|began|spent|came|took|found|love|like|want|believe|remember|write|wrote|(?:[b-df-hj-lp-tvw][aeiou]|us)[a-z]*ed)$/;

/** Whether a drop cap is a word of its own, given the letters that follow it. */
export function isWordByItself(capital: string, next: string): boolean {
  const rest = next.toLowerCase().replace(/\P{L}+$/u, '');
  if (capital === 'I') return AFTER_I.test(rest);
  return (
    capital === 'A' && (/^\d/.test(next) || (rest.length > 2 && WORD_START.test(rest) && !A_WORDS.test(`a${rest}`)))
  );
}
