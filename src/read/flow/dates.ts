const DATE_CODE = /'([^']*)'|yyyy|yy|M{1,4}|d{1,4}|HH?|hh?|mm?|ss?|am\/pm/g;

function nameOf(date: Date, options: Intl.DateTimeFormatOptions, language: string): string {
  const locale = /^[a-z]{2,3}(?:-[A-Z]{2})?$/.test(language) ? language : 'en-US';
  return date.toLocaleDateString(locale, { ...options, timeZone: 'UTC' });
}

/** An ISO 8601 date in one of Word's date formats, such as `d MMMM yyyy`. Nothing if it is no such date. */
export function formatDate(iso: string, format = 'M/d/yyyy', language = 'en-US'): string | undefined {
  const [, day, time = 'T00:00:00'] = /^(\d{4}-\d\d-\d\d)(T\d\d:\d\d:\d\d)?/.exec(iso) ?? [];
  const date = new Date(`${day}${time}Z`);
  if (!day || Number.isNaN(date.getTime())) return undefined;
  const numbers: Record<string, number> = {
    y: date.getUTCFullYear(),
    M: date.getUTCMonth() + 1,
    d: date.getUTCDate(),
    H: date.getUTCHours(),
    h: date.getUTCHours() % 12 || 12,
    m: date.getUTCMinutes(),
    s: date.getUTCSeconds(),
  };
  return format.replace(DATE_CODE, (code, quoted?: string) => {
    if (quoted !== undefined) return quoted;
    if (code === 'am/pm') return numbers.H < 12 ? 'AM' : 'PM';
    if (code[0] === 'y') return String(numbers.y).slice(-code.length);
    if (code.length <= 2) return String(numbers[code[0]]).padStart(code.length, '0');
    return nameOf(date, { [code[0] === 'M' ? 'month' : 'weekday']: code.length === 3 ? 'short' : 'long' }, language);
  });
}
