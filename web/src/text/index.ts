import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import { en } from './en.js';
import { zh } from './zh.js';

export type Text = typeof en;

export const TEXTS = { en, zh };
export const TextContext = createContext<Text>(en);
export const useText = (): Text => useContext(TextContext);
