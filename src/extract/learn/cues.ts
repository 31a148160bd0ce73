// A cue is one thing that is true of a candidate, such as "label: invoice date". It has a kind and a text.
import settings from './settings.json' with { type: 'json' };

// Through a constant, so that the published types do not import the JSON file.
const SPREADS = settings.spreads;
export type CueKind = keyof typeof SPREADS;

/** The cues of a candidate, or of a part that several candidates share, each with its strength. */
export interface Bundle {
  ids: number[];
  strengths: number[];
}

/** A weight for each cue, by its id. Cues past the end weigh nothing. */
export type Weights = Float64Array;

const SEPARATOR = ': ';

/** Gives each cue a number. */
export class Cues {
  private readonly ids = new Map<string, Map<string, number>>();
  private readonly kinds: CueKind[] = [];
  private readonly texts: string[] = [];
  private isClosed = false;

  get size(): number {
    return this.kinds.length;
  }

  /** -1 for a new cue once it is closed. */
  idOf(kind: CueKind, text: string): number {
    let ids = this.ids.get(kind);
    if (!ids) {
      ids = new Map();
      this.ids.set(kind, ids);
    }
    const id = ids.get(text);
    if (id !== undefined || this.isClosed) return id ?? -1;
    ids.set(text, this.size);
    this.texts.push(text);
    return this.kinds.push(kind) - 1;
  }

  nameOf(id: number): string {
    return this.kinds[id] + SEPARATOR + this.texts[id];
  }

  kindOf(id: number): CueKind {
    return this.kinds[id];
  }

  weightsOf(named: Record<string, number>): Weights {
    const entries = Object.entries(named).map(([name, weight]) => {
      const at = name.indexOf(SEPARATOR);
      return [this.idOf(name.slice(0, at) as CueKind, name.slice(at + SEPARATOR.length)), weight];
    });
    const weights = new Float64Array(this.size);
    for (const [id, weight] of entries) weights[id] = weight;
    return weights;
  }

  /** Takes no more cues, so that applying a profile to any number of files needs no more memory. */
  close(): void {
    this.isClosed = true;
  }
}

/** Collects the cues of one bundle. */
export class BundleBuilder implements Bundle {
  readonly ids: number[] = [];
  readonly strengths: number[] = [];

  constructor(private readonly cues: Cues) {}

  /** An empty text gives no cue. */
  add(kind: CueKind, text: string | undefined | false, strength = 1): void {
    const id = text ? this.cues.idOf(kind, text) : -1;
    if (id < 0) return;
    this.ids.push(id);
    this.strengths.push(strength);
  }

  /** Many words together count as much as one. */
  addAll(kind: CueKind, texts: readonly string[], strength = 1): void {
    for (const text of texts) this.add(kind, text, strength / Math.sqrt(texts.length));
  }
}

export function scoreOf({ ids, strengths }: Bundle, weights: Weights): number {
  let score = 0;
  for (let i = 0; i < ids.length; i++) if (ids[i] < weights.length) score += weights[ids[i]] * strengths[i];
  return score;
}

/** A count as one of a few ranges: 0, 1, 2, 3-4, 5-8, 9-16… */
export function rangeOf(count: number): string {
  const top = 2 ** Math.ceil(Math.log2(count));
  return count <= 2 ? `${count}` : `${top / 2 + 1}-${top}`;
}

/** A number as a profile stores it. */
export const hundredths = (value: number): number => Math.round(value * 100) / 100;
