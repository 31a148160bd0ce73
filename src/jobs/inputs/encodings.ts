// --encoding NAME for all files, and --encoding PATTERN=NAME for some, so that one run reads a folder of several encodings.
import { checkReadOptions } from '../../api/check-options.js';

export interface EncodingRule {
  pattern: string;
  encoding: string;
}

export interface Encodings {
  /** For the files that no rule names. */
  encoding?: string;
  encodingRules?: EncodingRule[];
}

/** Throws a usage error for an encoding that is not known. */
export async function parseEncodings(values: readonly string[] = []): Promise<Encodings> {
  const parsed = values.map((value) => {
    const at = value.lastIndexOf('=');
    return { pattern: value.slice(0, Math.max(at, 0)), encoding: value.slice(at + 1) };
  });
  for (const { encoding } of parsed) await checkReadOptions({ encoding });
  const rules = parsed.filter(({ pattern }) => pattern);
  return {
    encoding: parsed.findLast(({ pattern }) => !pattern)?.encoding,
    encodingRules: rules.length > 0 ? rules : undefined,
  };
}

const stepsOf = (path: string): string[] =>
  path
    .normalize()
    .toLowerCase()
    .split(/[/\\]/)
    .filter((step) => step !== '' && step !== '.');

/** Whether one name fits a pattern in which * stands for any characters. A regular expression could be made to hang. */
function fits(name: string, pattern: string): boolean {
  const [first, ...parts] = pattern.split('*');
  const last = parts.pop();
  if (last === undefined) return name === pattern;
  let at = first.length;
  for (const part of parts) {
    const found = name.indexOf(part, at);
    if (found < 0) return false;
    at = found + part.length;
  }
  return name.startsWith(first) && name.endsWith(last) && at <= name.length - last.length;
}

/** A pattern names a path or a folder above it. A single name with a * names files in any folder. */
function matches(pattern: string, path: string): boolean {
  const [wanted, steps] = [stepsOf(pattern), stepsOf(path)];
  if (wanted.length === 1 && wanted[0].includes('*') && fits(steps.at(-1) ?? '', wanted[0])) return true;
  return wanted.length <= steps.length && wanted.every((step, i) => fits(steps[i], step));
}

/** The rules that match a file by any of its `paths`. The last one decides. */
export const rulesFor = (rules: readonly EncodingRule[] | undefined, ...paths: string[]): EncodingRule[] =>
  rules?.filter(({ pattern }) => paths.some((path) => matches(pattern, path))) ?? [];
