import { Unicode11Addon } from '@xterm/addon-unicode11';
import headless from '@xterm/headless';
import { expect, test } from 'vitest';
import { CELL_WIDTHS } from '../../src/repl/editor/cell-widths.ts';

async function cellsOf(text: string, version: string) {
  const xterm = new headless.Terminal({ cols: 40, rows: 2, allowProposedApi: true });
  xterm.loadAddon(new Unicode11Addon());
  xterm.unicode.register(CELL_WIDTHS);
  xterm.unicode.activeVersion = version;
  await new Promise<void>((resolve) => xterm.write(text, resolve));
  const { cursorX } = xterm.buffer.active;
  const line = xterm.buffer.active.getLine(0)!;
  return Array.from({ length: cursorX }, (_, x) => [line.getCell(x)!.getChars(), line.getCell(x)!.getWidth()]);
}

test.each([
  'SET a é',
  '김민지 ㅋ',
  '한글'.normalize('NFD'),
  'e\u0301\u0323x',
  '\u0301a',
  '漢字ｶＡ',
  '👍🏽❤️🇰🇷👨‍👩‍👧',
  '─│█…→✓',
])('%s fills the cells that xterm’s own Unicode tables give it', async (text) => {
  expect(await cellsOf(text, CELL_WIDTHS.version)).toEqual(await cellsOf(text, '11'));
});

test('an emoji newer than those tables is as wide as the line editor takes it to be', async () => {
  expect(await cellsOf('🫠', CELL_WIDTHS.version)).toHaveLength(2);
});
