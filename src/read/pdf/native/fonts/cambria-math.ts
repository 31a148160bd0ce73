export function textOfCambriaGlyph(glyph: number, mapped: string | undefined): string | undefined {
  return mapped;
}
