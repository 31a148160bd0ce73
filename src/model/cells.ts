import type { Cell } from './blocks.js';

/** Whether a cell is bold or filled, as headers and labels are. */
export const isEmphasised = (cell: Cell): boolean => cell.style?.bold === true || cell.style?.fill !== undefined;
