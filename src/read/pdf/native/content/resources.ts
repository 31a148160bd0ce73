// The named resources of a page or form.
import { asDict, type Dict, type Value } from '../file/objects.js';
import type { Font } from '../fonts/font.js';
import { Mixing, type State } from './state.js';

type LoadFont = (dict: Dict | undefined) => Font;
type StateChange = (state: State) => void;

/** What a dictionary of graphics state parameters does to the state. */
function changeBy(parameters: Dict | undefined, loadFont: LoadFont): StateChange {
  if (!parameters) return () => {};
  const numberAt = (key: string): number | undefined => {
    const value = parameters.get(key);
    return typeof value === 'number' ? value : undefined;
  };
  const lineWidth = numberAt('LW');
  const fillOpacity = numberAt('ca');
  const strokeOpacity = numberAt('CA');
  const blendMode = parameters.list('BM').at(0);
  const isBlended = blendMode && blendMode !== 'Normal' && blendMode !== 'Compatible';
  const stated = (blendMode ? Mixing.blendMode : 0) | (parameters.entries.has('SMask') ? Mixing.softMask : 0);
  const mixing = (isBlended ? Mixing.blendMode : 0) | (parameters.dict('SMask') ? Mixing.softMask : 0);
  const fontAndSize = parameters.entries.has('Font') ? parameters.list('Font') : undefined;
  return (state) => {
    state.lineWidth = lineWidth ?? state.lineWidth;
    state.fillOpacity = fillOpacity ?? state.fillOpacity;
    state.strokeOpacity = strokeOpacity ?? state.strokeOpacity;
    state.mixing = (state.mixing & ~stated) | mixing;
    if (!fontAndSize) return;
    state.font = loadFont(asDict(fontAndSize[0]));
    state.fontSize = Number(fontAndSize[1]) || 0;
  };
}

/** Fonts and parameters are read once, as some programs name them again for each word. */
export class Resources {
  private readonly own: Dict | undefined;
  /** For the kinds of resource that a form lacks. */
  private readonly ofPage: Dict | undefined;
  private readonly loadFont: LoadFont;
  private readonly fonts = new Map<string, Font>();
  private readonly changes = new Map<string, StateChange>();

  constructor(own: Dict | undefined, loadFont: LoadFont, ofPage: Dict | undefined) {
    this.own = own;
    this.ofPage = ofPage;
    this.loadFont = loadFont;
  }

  ofForm(form: Dict): Resources {
    const own = form.dict('Resources');
    return own ? new Resources(own, this.loadFont, this.ofPage) : this;
  }

  get(kind: string, name: string): Value {
    return (this.own?.dict(kind) ?? this.ofPage?.dict(kind))?.get(name);
  }

  font(name: string): Font {
    let font = this.fonts.get(name);
    if (!font) {
      font = this.loadFont(asDict(this.get('Font', name)));
      this.fonts.set(name, font);
    }
    return font;
  }

  stateChange(name: string): StateChange {
    let change = this.changes.get(name);
    if (!change) {
      change = changeBy(asDict(this.get('ExtGState', name)), this.loadFont);
      this.changes.set(name, change);
    }
    return change;
  }
}
