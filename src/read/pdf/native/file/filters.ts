import { constants, inflateRawSync } from 'node:zlib';
import { DocstitchError } from '../../../../model/errors.js';
import { Unsupported } from '../unsupported.js';
import { asDict, type Dict } from './objects.js';

export const MAX_STREAM_BYTES = 128 * 2 ** 20;
/** Ends the data of a program that flushed its compressor, but never closed it. */
const FLUSH_MARK = Buffer.from([0, 0, 0xff, 0xff]);
const USUAL_RATIO = 8;
const MAX_CHUNK_BYTES = 4 * 2 ** 20;

export const tooLarge = (): DocstitchError =>
  new DocstitchError('limit-exceeded', `its content unpacks to over ${MAX_STREAM_BYTES / 2 ** 20} MB`);

function inflate(data: Buffer, stream: Dict, finishFlush: number = constants.Z_FINISH): Buffer {
  // Skipping zlib's header skips its checksum too, which many programs get wrong. One chunk saves a copy.
  const chunkSize = Math.min(data.length * USUAL_RATIO + 1024, MAX_CHUNK_BYTES);
  try {
    return inflateRawSync(data.subarray(2), { chunkSize, maxOutputLength: MAX_STREAM_BYTES, finishFlush });
  } catch (error) {
    if (error instanceof RangeError) throw tooLarge();
    if (finishFlush !== constants.Z_FINISH) throw new Unsupported('compressed data is broken', true);
    stream.isCutShort = data.length > 2 && !data.subarray(-8).includes(FLUSH_MARK);
    return inflate(data, stream, constants.Z_SYNC_FLUSH);
  }
}

function fromAscii85(data: Buffer): Buffer {
  const digits = data.toString('latin1').replace(/^\s*<~|~[\s\S]*|[^!-uz]/g, '');
  if (digits.length > MAX_STREAM_BYTES / 5) throw tooLarge();
  const groups = digits.replaceAll('z', '!!!!!');
  const out = Buffer.alloc(Math.ceil(groups.length / 5) * 4);
  for (let group = 0; group * 5 < groups.length; group++) {
    let value = 0;
    // A short last group is padded with the highest digit.
    for (let i = group * 5; i < group * 5 + 5; i++)
      value = value * 85 + (i < groups.length ? groups.charCodeAt(i) - 33 : 84);
    out.writeUInt32BE(value >>> 0, group * 4);
  }
  return out.subarray(0, Math.floor((groups.length * 4) / 5));
}

function paeth(left: number, up: number, corner: number): number {
  const toLeft = Math.abs(up - corner);
  const toUp = Math.abs(left - corner);
  const toCorner = Math.abs(left + up - 2 * corner);
  if (toLeft <= toUp && toLeft <= toCorner) return left;
  return toUp <= toCorner ? up : corner;
}

/** Undoes PNG's row filters, for one byte a pixel. */
function unpredict(data: Buffer, parameters: Dict | undefined): Buffer {
  const predictor = parameters?.number('Predictor', 1) ?? 1;
  if (!parameters || predictor <= 1) return data;
  const width = parameters.number('Columns', 1) | 0;
  if (predictor < 10 || width < 1 || parameters.number('Colors', 1) * parameters.number('BitsPerComponent', 8) !== 8) {
    throw new Unsupported('a rare predictor');
  }
  const out = Buffer.alloc(data.length - Math.ceil(data.length / (width + 1)));
  for (let from = 0, to = 0; to < out.length; ) {
    const filter = data[from++];
    for (let column = 0; column < width && to < out.length; column++, to++) {
      const left = column > 0 ? out[to - 1] : 0;
      const up = to >= width ? out[to - width] : 0;
      let guess = filter === 2 ? up : filter === 1 ? left : filter === 3 ? (left + up) >> 1 : 0;
      if (filter === 4) guess = paeth(left, up, column > 0 && to >= width ? out[to - width - 1] : 0);
      out[to] = data[from++] + guess;
    }
  }
  return out;
}

export function decodeStream(stream: Dict, stored: Buffer): Buffer {
  const parameters = stream.list('DecodeParms');
  return stream.list('Filter').reduce<Buffer>((data, filter, i) => {
    if (filter === 'FlateDecode' || filter === 'Fl') return unpredict(inflate(data, stream), asDict(parameters[i]));
    if (filter === 'ASCII85Decode' || filter === 'A85') return fromAscii85(data);
    throw new Unsupported('a rare filter');
  }, stored);
}
