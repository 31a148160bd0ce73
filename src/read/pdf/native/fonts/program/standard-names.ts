// The glyph names that font formats refer to by number.

const words = (text: string): string[] => text.split(/\s+/);

const ASCII = words(`space exclam quotedbl numbersign dollar percent ampersand quoteright parenleft parenright asterisk
  plus comma hyphen period slash zero one two three four five six seven eight nine colon semicolon less equal greater
  question at A B C D E F G H I J K L M N O P Q R S T U V W X Y Z bracketleft backslash bracketright asciicircum
  underscore quoteleft a b c d e f g h i j k l m n o p q r s t u v w x y z braceleft bar braceright asciitilde`);

/** StandardEncoding from code 161, with a dash for each unused code. */
const UPPER = words(`exclamdown cent sterling fraction yen florin section currency quotesingle quotedblleft
  guillemotleft guilsinglleft guilsinglright fi fl - endash dagger daggerdbl periodcentered - paragraph bullet
  quotesinglbase quotedblbase quotedblright guillemotright ellipsis perthousand - questiondown - grave acute circumflex
  tilde macron breve dotaccent dieresis - ring cedilla - hungarumlaut ogonek caron emdash - - - - - - - - - - - - - - - -
  AE - ordfeminine - - - - Lslash Oslash OE ordmasculine - - - - - ae - - - dotlessi - - lslash oslash oe germandbls`);

/** StandardEncoding, by code. */
export const STANDARD_NAMES = new Map(
  [...ASCII.map((name, i) => [32 + i, name] as const), ...UPPER.map((name, i) => [161 + i, name] as const)].filter(
    ([, name]) => name !== '-',
  ),
);

/** CFF's standard strings, up to the ligatures of the expert set. */
export const CFF_STRINGS = [
  '.notdef',
  ...STANDARD_NAMES.values(),
  ...words(`onesuperior logicalnot mu trademark Eth onehalf plusminus Thorn onequarter divide brokenbar degree thorn
  threequarters twosuperior registered minus eth multiply threesuperior copyright Aacute Acircumflex Adieresis Agrave
  Aring Atilde Ccedilla Eacute Ecircumflex Edieresis Egrave Iacute Icircumflex Idieresis Igrave Ntilde Oacute Ocircumflex
  Odieresis Ograve Otilde Scaron Uacute Ucircumflex Udieresis Ugrave Yacute Ydieresis Zcaron aacute acircumflex adieresis
  agrave aring atilde ccedilla eacute ecircumflex edieresis egrave iacute icircumflex idieresis igrave ntilde oacute
  ocircumflex odieresis ograve otilde scaron uacute ucircumflex udieresis ugrave yacute ydieresis zcaron exclamsmall
  Hungarumlautsmall dollaroldstyle dollarsuperior ampersandsmall Acutesmall parenleftsuperior parenrightsuperior
  twodotenleader onedotenleader zerooldstyle oneoldstyle twooldstyle threeoldstyle fouroldstyle fiveoldstyle sixoldstyle
  sevenoldstyle eightoldstyle nineoldstyle commasuperior threequartersemdash periodsuperior questionsmall asuperior
  bsuperior centsuperior dsuperior esuperior isuperior lsuperior msuperior nsuperior osuperior rsuperior ssuperior
  tsuperior ff ffi ffl`),
];

/** The Macintosh glyph order of TrueType's `post` table, as far as ASCII. */
export const MAC_NAMES = [
  '.notdef',
  '.null',
  'nonmarkingreturn',
  ...ASCII.map((name) => (name === 'quoteright' ? 'quotesingle' : name === 'quoteleft' ? 'grave' : name)),
];
