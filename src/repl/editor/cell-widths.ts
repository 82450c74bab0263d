import { columnsOf } from '../width.ts';

type Width = 0 | 1 | 2;

const widthOf = (codePoint: number): Width => columnsOf(String.fromCodePoint(codePoint)) as Width;

/** For `xterm.unicode.register`, so that the screen and the line editor count cells alike. */
export const CELL_WIDTHS = {
  version: 'keydojo',
  wcwidth: widthOf,
  /** xterm keeps a cell's width in bits 1 and 2. Bit 0 joins a character to the cell before it. */
  charProperties(codePoint: number, preceding: number): number {
    const width = widthOf(codePoint);
    const widthBefore = (preceding >> 1) & 3;
    return width === 0 && widthBefore > 0 ? (widthBefore << 1) | 1 : width << 1;
  },
};
