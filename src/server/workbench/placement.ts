// Works out where dropped files belong among a project's. A browser tells only the dropped folder's own name, so the
// files' names and bytes must show whether it is new, or a folder that the project has.
import { posix } from 'node:path';
import { addTo, countOf, groupBy, heaviest } from '../../model/numbers.js';
import { rootOf, type StoredFile, topFolderOf } from './files.js';
import type { DropResult, SameName } from './protocol.js';

type ByPath = Map<string, StoredFile>;

const byPath = (files: Iterable<StoredFile>): ByPath => new Map(Array.from(files, (file) => [file.path, file]));

/** By the folder, zip or single file that was dropped. */
const byTop = (files: Iterable<StoredFile>): Map<string, StoredFile[]> =>
  groupBy(files, ({ path }) => topFolderOf(path) || path);

/** Of the files that have a namesake at `pathOf`, how many have its bytes and how many have others. */
function compare(
  files: readonly StoredFile[],
  others: ByPath,
  pathOf: (path: string) => string,
): { same: number; changed: number } {
  const same = countOf(files, ({ path, stamp }) => others.get(pathOf(path))?.stamp === stamp);
  return { same, changed: countOf(files, ({ path }) => others.has(pathOf(path))) - same };
}

/** The project's files, with those moved whose folder was dropped again inside its parent, or under a new name. */
function followMoves(existing: readonly StoredFile[], dropped: ByPath): StoredFile[] {
  const byStamp = groupBy(dropped.values(), ({ stamp }) => stamp);
  const taken = byPath(existing);
  return [...byTop(existing)].flatMap(([top, files]) => {
    const folder = topFolderOf(top);
    const restOf = (path: string): string => path.slice(folder.length);
    const votes = new Map<string, number>();
    for (const { path, stamp } of files) {
      const copies = byStamp.get(stamp)?.filter((copy) => copy.path.endsWith(`/${restOf(path)}`)) ?? [];
      for (const copy of copies) addTo(votes, copy.path.slice(0, -restOf(path).length));
    }
    const to = heaviest(votes);
    if (to === undefined || files.some(({ path }) => dropped.has(path) || taken.has(to + restOf(path)))) return files;
    const { same, changed } = compare(files, dropped, (path) => to + restOf(path));
    const isMoved = same === files.length || (folder !== '' && to.endsWith(`/${folder}`) && same >= changed);
    if (!isMoved) return files;
    const moved = files.map((file) => ({ ...file, path: to + restOf(file.path) }));
    for (const file of moved) taken.set(file.path, file);
    return moved;
  });
}

/** For each name of a file or folder, the folders that hold one. A folder's name ends in a slash. */
function parentsByName(files: readonly StoredFile[]): Map<string, Set<string>> {
  const parents = new Map<string, Set<string>>();
  for (const { path } of files) {
    for (const { 0: name, index } of path.matchAll(/[^/]+\/?/g)) {
      parents.set(name, (parents.get(name) ?? new Set<string>()).add(path.slice(0, index)));
    }
  }
  return parents;
}

/** The first of "name (2)", "name (3)"… that is free, before any extension. */
function freeName(top: string, isTaken: (name: string) => boolean): string {
  for (let n = 2; ; n++) {
    const name = top.replace(/(\.\w+)?\/?$/, ` (${n})$&`);
    if (!isTaken(name)) return name;
  }
}

/** Gives each dropped file its path in the project, and lists the files that it might wrongly replace. */
function locate(existing: StoredFile[], dropped: StoredFile[], sameName?: SameName): [StoredFile[], string[]] {
  const [known, parents, root] = [byPath(existing), parentsByName(existing), rootOf(existing)];
  const groups = byTop(dropped);
  const doubtful: string[] = [];
  const claimed = new Set<string>();
  const placed = [...groups].flatMap(([top, files]) => {
    // It may not go into a folder that is dropped beside it.
    const isFree = (parent: string): boolean =>
      !groups.has(topFolderOf(parent)) && !files.some(({ path }) => claimed.has(parent + path));
    const [best, second] = [...(parents.get(top) ?? [])]
      .filter(isFree)
      .map((parent) => ({ parent, ...compare(files, known, (path) => parent + path) }))
      .sort((a, b) => b.same - a.same || b.changed - a.changed || a.parent.length - b.parent.length);
    const isLoose = !top.endsWith('/') && !/\.zip\/$/i.test(root) && isFree(root);
    const parent = best?.parent ?? (isLoose ? root : '');
    const isSure = !best?.changed || (best.same >= best.changed && second?.same !== best.same);
    const isTaken = (name: string): boolean => groups.has(name) || parents.has(name) || claimed.has(parent + name);
    const name = isSure || sameName !== 'keep-both' ? top : freeName(top, isTaken);
    const moved = files.map((file) => ({ ...file, path: parent + name + file.path.slice(top.length) }));
    for (const { path, stamp } of isSure || sameName ? [] : moved) {
      if (known.has(path) && known.get(path)?.stamp !== stamp) doubtful.push(path.slice(root.length));
    }
    for (const { path } of moved) claimed.add(path);
    return moved;
  });
  return [placed, doubtful];
}

/** The project's files after a drop. A file that is replaced, moved or renamed keeps its id. */
export function place(
  existing: readonly StoredFile[],
  dropped: readonly StoredFile[],
  sameName?: SameName,
): { files?: StoredFile[]; result: DropResult } {
  const distinct = byPath(dropped);
  const files = byPath(followMoves(existing, distinct));
  const [placed, sameNames] = locate([...files.values()], [...distinct.values()], sameName);
  if (sameNames.length) return { result: { sameNames } };
  const droppedPaths = byPath(placed);
  const folderAndStamp = ({ path, stamp }: StoredFile): string => `${posix.dirname(path)}/${stamp}`;
  const absent = groupBy(
    [...files.values()].filter(({ path, stamp }) => stamp && !droppedPaths.has(path)),
    folderAndStamp,
  );
  const result = { added: 0, replaced: 0, unchanged: 0 };
  for (const file of placed) {
    const earlier = files.get(file.path) ?? absent.get(folderAndStamp(file))?.shift();
    result[earlier ? (earlier.stamp === file.stamp ? 'unchanged' : 'replaced') : 'added']++;
    if (earlier) files.delete(earlier.path);
    files.set(file.path, { ...file, id: earlier?.id ?? file.id });
  }
  return { files: [...files.values()], result };
}
