import { harmless } from '../harmless.ts';
import { STYLE, styled } from '../render.ts';
import { columnsOf } from '../width.ts';

/** A terminal, as far as the editor needs one. */
export interface Screen {
  readonly cols: number;
  readonly rows: number;
  write(data: string): void;
}

export interface InputView {
  readonly prompt: string;
  readonly text: string;
  readonly cursor: number;
  /** Grey, after the text, and cut at the edge of the screen. */
  readonly hint: string;
}

interface Cell {
  readonly text: string;
  readonly style: string;
}

interface Layout {
  readonly rows: Cell[][];
  readonly cursorRow: number;
  /** How many cells of that row come before the cursor. */
  readonly cursorCell: number;
}

/** The last rows of a terminal, where the prompt and the line being typed are drawn and redrawn. */
export class InputArea {
  private readonly screen: Screen;
  private shown: InputView | undefined;

  constructor(screen: Screen) {
    this.screen = screen;
  }

  /** Replaces the area with `above`, which stays on screen, and then `view`, if any. One write, so nothing flickers. */
  draw(above: string, view: InputView | undefined): void {
    // Worked out afresh: if the window was resized, the terminal has wrapped the old rows again.
    const erase = this.shown === undefined ? '' : `${up(this.layOut(this.shown).cursorRow)}\r\x1b[J`;
    this.shown = view;
    this.screen.write(erase + above + (view === undefined ? '' : paint(this.layOut(view))));
  }

  private layOut({ prompt, text, cursor, hint }: InputView): Layout {
    const { cols } = this.screen;
    // Rows that scrolled away could not be erased, so a very long line shows only the part around the cursor.
    const maxRows = Math.max(1, this.screen.rows - 1);
    const reach = maxRows * cols;
    const from = Math.max(0, (Math.floor(cursor / reach) - 1) * reach);
    const before = [
      ...cellsOf(from === 0 ? prompt : '', STYLE.prompt),
      ...cellsOf(text.slice(from, cursor), STYLE.plain),
    ];
    const grey = cellsOf(hint, STYLE.faint);
    // The cursor needs a cell to stand on.
    const after =
      cursor < text.length ? cellsOf(text.slice(cursor, cursor + reach), STYLE.plain) : [grey.shift() ?? BLANK];
    const rows: Cell[][] = [[]];
    let [used, cursorRow, cursorCell] = [0, 0, 0];
    for (const [index, cell] of [...before, ...after, ...grey].entries()) {
      const columns = columnsOf(cell.text);
      if (used + columns > cols) {
        if (index >= before.length + after.length) break;
        rows.push([]);
        used = 0;
      }
      if (index === before.length) [cursorRow, cursorCell] = [rows.length - 1, rows.at(-1)!.length];
      rows.at(-1)!.push(cell);
      used += columns;
    }
    const first = Math.max(0, cursorRow + 1 - maxRows);
    return { rows: rows.slice(first, first + maxRows), cursorRow: cursorRow - first, cursorCell };
  }
}

const BLANK: Cell = { text: ' ', style: STYLE.plain };

function cellsOf(text: string, style: string): Cell[] {
  return [...harmless(text.replace(/[\t\r\n]/g, ' '))].map((character) => ({ text: character, style }));
}

function up(rows: number): string {
  return rows > 0 ? `\x1b[${rows}A` : '';
}

// Writing the start of the cursor's row again places the cursor by the terminal's own idea of character widths.
function paint({ rows, cursorRow, cursorCell }: Layout): string {
  return `${join(rows.flat())}${up(rows.length - 1 - cursorRow)}\r${join(rows[cursorRow]!.slice(0, cursorCell))}`;
}

function join(cells: readonly Cell[]): string {
  let [joined, run] = ['', ''];
  for (const [index, { text, style }] of cells.entries()) {
    run += text;
    if (cells[index + 1]?.style === style) continue;
    joined += styled(run, style);
    run = '';
  }
  return joined;
}
