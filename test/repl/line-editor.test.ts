import headless from '@xterm/headless';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { complete } from '../../src/repl/complete.ts';
import { CELL_WIDTHS } from '../../src/repl/editor/cell-widths.ts';
import { LineEditor } from '../../src/repl/editor/line-editor.ts';
import { renderOutput } from '../../src/repl/render.ts';

const [UP, DOWN, RIGHT, LEFT, HOME, END, DELETE] = ['A', 'B', 'C', 'D', 'H', 'F', '3~'].map((code) => `\x1b[${code}`);
const BACKSPACE = '\x7f';
const ctrl = (letter: string) => String.fromCharCode(letter.charCodeAt(0) - 96);
const paste = (text: string) => `\x1b[200~${text}\x1b[201~`;
const READY = { prompt: '> ', state: 'ready', language: 'en' } as const;

function setUp(cols = 40, rows = 10) {
  const xterm = new headless.Terminal({ cols, rows, allowProposedApi: true });
  xterm.unicode.register(CELL_WIDTHS);
  xterm.unicode.activeVersion = CELL_WIDTHS.version;
  const lines: string[] = [];
  const events: string[] = [];
  const keys = async (prefix: string) => ['user:1', 'user:2'].filter((key) => key.startsWith(prefix));
  const host = {
    line: (line: string) => lines.push(line),
    cancel: () => events.push('cancel'),
    end: () => events.push('end'),
    complete: (typed: string) => complete(typed, { controls: [], keys }),
  };
  const editor = new LineEditor(xterm, host, READY);
  const drawn = () => new Promise<void>((resolve) => xterm.write('', resolve));
  return {
    xterm,
    editor,
    lines,
    events,
    /** Sends each chunk, and gives the rows of the whole buffer and the cursor. */
    async type(...chunks: string[]) {
      for (const chunk of chunks) {
        editor.input(chunk);
        if (chunk === '\t') await drawn();
      }
      await drawn();
      const { active } = xterm.buffer;
      const all = Array.from({ length: active.length }, (_, y) => active.getLine(y)!.translateToString().trimEnd());
      return { rows: all.join('\n').trimEnd().split('\n'), cursor: [active.cursorX, active.baseY + active.cursorY] };
    },
  };
}

describe('editing', () => {
  test.each([
    ['arrows and Backspace', ['abc', LEFT, BACKSPACE, RIGHT, 'd'], 'acd'],
    ['Home, End and Delete', ['abc', HOME, DELETE, END, 'd'], 'bcd'],
    ['Ctrl+A, F, D, E and B', ['abc', ctrl('a'), ctrl('f'), ctrl('d'), ctrl('e'), ctrl('b'), 'x'], 'axc'],
    ['Ctrl and Alt with arrows', ['a user:12 c', '\x1b[1;5D', '\x1b[1;3D', '<', '\x1b[1;5C', '>'], 'a user:<12> c'],
    ['Ctrl+W and Ctrl+Y', ['a user:1 ', ctrl('w'), HOME, ctrl('y')], 'user:1 a '],
    ['Alt+Backspace and Alt+D', ['ab cd:ef', '\x1b\x7f', HOME, '\x1bd'], ' cd:'],
    ['Ctrl+K and Ctrl+U', ['abcd', LEFT, ctrl('k'), LEFT, ctrl('u')], 'c'],
    ['Ctrl+T', ['gte', ctrl('t')], 'get'],
    ['Backspace on Hangul', ['한글', BACKSPACE], '한'],
    ['Backspace on a joined emoji and an accent', ['a👨‍👩‍👧e\u0301', BACKSPACE, BACKSPACE], 'a'],
    ['keys without a meaning', ['a', '\x1b[15~', '\x1b[1;2P', '\x00', 'b'], 'ab'],
    ['a sequence cut in two', ['ab', '\x1b[1;', '5D', 'x'], 'xab'],
  ])('%s', async (_, chunks, expected) => {
    const { type, lines } = setUp();
    await type(...(chunks as string[]), '\r');
    expect(lines).toEqual([expected]);
  });

  test('Ctrl+C abandons the line, and cancels only a client that is not ready', async () => {
    const { type, editor, events, lines } = setUp();
    expect((await type('half', ctrl('c'))).rows).toEqual(['> half^C', '>']);
    expect(events).toEqual([]);
    editor.print('', { ...READY, state: 'waiting' });
    expect((await type()).rows[1]).toContain('Ctrl+C cancels');
    await type(ctrl('c'), ctrl('d'));
    expect([events, lines]).toEqual([['cancel', 'end'], []]);
  });

  test('Ctrl+L clears the screen and keeps the line', async () => {
    const { type, editor } = setUp();
    editor.print('old\r\n');
    expect(await type('abc', ctrl('l'))).toEqual({ rows: ['> abc'], cursor: [5, 0] });
  });
});

describe('history', () => {
  test('Up and Down skip repeats and blanks, and come back to the unfinished line', async () => {
    const { type } = setUp();
    expect((await type('one\rtwo\rtwo\r\r', 'half', UP!, UP!, UP!)).rows).toEqual(['> one']);
    expect((await type(DOWN!, DOWN!, DOWN!)).rows).toEqual(['> half']);
  });

  test('Ctrl+R finds older and older matches, and Enter runs one', async () => {
    const { type, editor, lines } = setUp();
    editor.history.follow(['SET a 1', 'PING', 'SET b 2']);
    expect((await type(ctrl('r'), 'set')).rows).toEqual(["(reverse-i-search)'set': SET b 2"]);
    await type(ctrl('r'), '\r', ctrl('r'), 'pi', END!, ' x', '\r');
    expect(lines).toEqual(['SET a 1', 'PING x']);
  });

  test('a failed search runs nothing and keeps the line', async () => {
    const { type, lines } = setUp();
    expect((await type('half', ctrl('r'), 'zz')).rows).toEqual(["(failed reverse-i-search)'zz':"]);
    expect([(await type('\r')).rows, lines]).toEqual([['> half'], []]);
  });
});

describe('pasting', () => {
  test('every line of a paste runs in order, the last one too', async () => {
    const { type, lines } = setUp();
    await type('x', paste('a\r\nb\tc\n\nd'));
    expect(lines).toEqual(['xa', 'b\tc', '', 'd']);
  });

  test('a plain paste keeps its tabs and its line breaks, even cut within one', async () => {
    const { type, lines } = setUp();
    await type('SET\tk\tv\r', '\nb\nc\r');
    expect(lines).toEqual(['SET\tk\tv', 'b', 'c']);
  });

  test('a paste may arrive in pieces cut anywhere', async () => {
    const whole = paste('one\r\ntwo\r');
    for (let cut = 2; cut < whole.length; cut++) {
      const { type, lines } = setUp();
      await type(whole.slice(0, cut), whole.slice(cut));
      expect(lines).toEqual(['one', 'two']);
    }
  });

  test('one pasted line waits for Enter, and its escape sequences are only text', async () => {
    const { type, lines } = setUp();
    expect([(await type(paste('a\x1b[2Jb'))).rows, lines]).toEqual([['> a\\x1b[2Jb'], []]);
  });

  test('a line taller than the screen stays whole and leaves nothing behind', async () => {
    const { type, lines } = setUp();
    await type(paste('x'.repeat(5006)), HOME!, 'a', END!, 'z');
    expect((await type('\r')).rows).toEqual(['>']);
    expect(lines).toEqual([`a${'x'.repeat(5006)}z`]);
  });
});

describe('drawing', () => {
  test('a wide character that does not fit moves to the next row', async () => {
    const { type } = setUp(9);
    expect(await type('가나다라마')).toEqual({ rows: ['> 가나다', '라마'], cursor: [4, 1] });
    expect((await type(LEFT!, LEFT!, LEFT!)).cursor).toEqual([6, 0]);
  });

  test('a line that exactly fills a row puts the cursor on the next', async () => {
    const { type } = setUp(6);
    expect(await type('abcd')).toEqual({ rows: ['> abcd'], cursor: [0, 1] });
    expect(await type(BACKSPACE)).toEqual({ rows: ['> abc'], cursor: [5, 0] });
  });

  test('output appears above a half-typed line', async () => {
    const { type, editor } = setUp(8);
    await type('abcdefghij', LEFT!);
    editor.print('news\r\n');
    expect(await type()).toEqual({ rows: ['news', '> abcdef', 'ghij'], cursor: [3, 2] });
  });

  test('a resize wraps the line again and keeps what is above it', async () => {
    const { type, editor, xterm } = setUp(8);
    editor.print('above\r\n');
    await type('abcdefghij');
    editor.erase();
    await type();
    xterm.resize(20, 10);
    editor.print('');
    expect(await type()).toEqual({ rows: ['above', '> abcdefghij'], cursor: [12, 1] });
  });

  test('the argument hint is grey and never wraps', async () => {
    const { type, xterm } = setUp(20);
    expect(await type('SET ')).toEqual({ rows: ['> SET key value [NX|'], cursor: [6, 0] });
    expect(xterm.buffer.active.getLine(0)!.getCell(6)!.getFgColor()).toBe(8);
  });

  test('Tab extends to what candidates share, then lists them', async () => {
    const { type } = setUp();
    expect((await type('strl', '\t', 'u', '\t')).rows).toEqual(['> strlen user:']);
    expect((await type('\t')).rows).toEqual(['user:1  user:2', '> strlen user:']);
  });

  test('a note wraps between words, with its bar on every row', async () => {
    const { type, editor } = setUp(14);
    editor.print(
      renderOutput({ kind: 'note', tone: 'hint', text: { en: '', ko: '공백이 들어간 값\n  aaaaa bbbbb' } }, 'ko', 14),
    );
    expect((await type()).rows).toEqual(['│ 힌트: 공백이', '│ 들어간 값', '│   aaaaa', '│   bbbbb', '>']);
  });

  test('an escape sequence in an error does not act on the terminal', async () => {
    const { type, editor } = setUp();
    editor.print(`above\r\n${renderOutput({ kind: 'reply', text: '\x1b[2J\x1b[Hx', error: true }, 'en', 40)}`);
    expect((await type()).rows).toEqual(['above', '\\x1b[2J\\x1b[Hx', '>']);
  });

  test('after any edits the screen holds the line, once, under the earlier output', async () => {
    const keys = fc.constantFrom('z', '한', '😀', 'zzzzz', '한글한글', LEFT!, RIGHT!, HOME!, END!, BACKSPACE, DELETE!);
    const property = fc.asyncProperty(fc.array(keys, { maxLength: 25, size: 'max' }), async (chunks) => {
      const { type, editor, lines } = setUp(9, 40);
      editor.print('above\r\n');
      const { rows } = await type(...chunks);
      editor.input('\r');
      expect(rows.join('').replace(' ', '')).toBe(`above>${lines[0]}`);
    });
    await fc.assert(property, { seed: 1, numRuns: 100 });
  });
});
