import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import { fillTemplate, type Warning } from '../../../src/model/warnings.js';
import { en } from './en.js';
import { zh } from './zh.js';

export type Text = typeof en;

export const TEXTS = { en, zh };
export const TextContext = createContext<Text>(en);
export const useText = (): Text => useContext(TextContext);

/** A plugin's warning has no reason, and stays in its own words. */
export function textOfWarning({ reason = '', message, page, params }: Warning, t: Text): string {
  const template = t.reasons[reason];
  return template ? fillTemplate(template, { page, params: params && t.wordParams(params, reason) }) : message;
}
