const SAFE_SCHEME = /^(?:https?:|ftps?:|mailto:|tel:)/i;

/** Escapes what would end or change an address in Markdown or HTML. */
const encoded = (url: string, unsafe: RegExp): string =>
  url.replace(unsafe, (character) =>
    character < '\x80'
      ? `%${character.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`
      : encodeURIComponent(character),
  );

/** A document's link, if following it cannot run code or open a local file. */
export function safeUrl(link: string | undefined): string | undefined {
  const url = link?.trim();
  return url && SAFE_SCHEME.test(url) ? encoded(url, /[\s\p{Cc}"<>()\\`|]/gu) : undefined;
}

/** The relative address of a file beside the result. */
export const urlOfPath = (path: string): string => encoded(path, /[\s\p{Cc}"<>()\\`|%#?:&]/gu);
