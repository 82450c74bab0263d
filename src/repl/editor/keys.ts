const BINDINGS = {
  enter: ['\r', '\n', '\r\n'],
  tab: ['\t'],
  escape: ['\x1b', '\x07'],
  interrupt: ['\x03'],
  'end-of-input': ['\x04'],
  clear: ['\x0c'],
  search: ['\x12'],
  older: ['\x10', '\x1b[A', '\x1bOA'],
  newer: ['\x0e', '\x1b[B', '\x1bOB'],
  left: ['\x02', '\x1b[D', '\x1bOD'],
  right: ['\x06', '\x1b[C', '\x1bOC'],
  'word-left': ['\x1bb', '\x1b[1;5D', '\x1b[1;3D'],
  'word-right': ['\x1bf', '\x1b[1;5C', '\x1b[1;3C'],
  home: ['\x01', '\x1b[H', '\x1bOH', '\x1b[1~', '\x1b[7~'],
  end: ['\x05', '\x1b[F', '\x1bOF', '\x1b[4~', '\x1b[8~'],
  backspace: ['\x7f', '\b'],
  delete: ['\x1b[3~'],
  'cut-argument': ['\x17'],
  'cut-word-left': ['\x1b\x7f', '\x1b\b'],
  'cut-word-right': ['\x1bd', '\x1b[3;5~', '\x1b[3;3~'],
  'cut-to-start': ['\x15'],
  'cut-to-end': ['\x0b'],
  yank: ['\x19'],
  transpose: ['\x14'],
};

export type KeyName = keyof typeof BINDINGS;

export type Key = { readonly name: KeyName } | { readonly name: 'text' | 'paste'; readonly text: string };

const NAMES = new Map(
  Object.entries(BINDINGS).flatMap(([name, codes]) => codes.map((code) => [code, name as KeyName] as const)),
);

/** Asks a terminal to mark where a paste starts and ends, and to stop doing so. */
export const BRACKETED_PASTE = { on: '\x1b[?2004h', off: '\x1b[?2004l' };

const ESC = '\x1b';
const PASTE_START = `${ESC}[200~`;
const PASTE_END = `${ESC}[201~`;
// Nobody types on after Tab within one chunk, so a tab with more behind it was pasted.
const TEXT = /(?:\P{Cc}|\t(?!$))+/uy;
const KEY = new RegExp(`${ESC}(?:\\[[0-?]*[ -/]*[@-~]|O.|[^${ESC}])?|\r\n|.`, 'suy');
const UNFINISHED = new RegExp(`^${ESC}\\[[0-?]{0,20}$`);

/** Turns what a terminal sends, in chunks cut anywhere, into keys. Unknown sequences are dropped whole. */
export class KeyDecoder {
  private held = '';
  private pasted: string[] | undefined;
  private afterReturn = false;

  decode(chunk: string): Key[] {
    // A CRLF cut in two is still one line break.
    let data = this.held + (this.afterReturn ? chunk.replace(/^\n/, '') : chunk);
    this.afterReturn = this.pasted === undefined && chunk.endsWith('\r') && !chunk.includes(PASTE_START);
    const keys: Key[] = [];
    while (data !== '' && !(this.pasted === undefined && UNFINISHED.test(data))) {
      const rest = this.pasted === undefined ? this.readKey(data, keys) : this.readPaste(data, this.pasted, keys);
      if (rest === data) break;
      data = rest;
    }
    this.held = data;
    return keys;
  }

  private readKey(data: string, keys: Key[]): string {
    TEXT.lastIndex = 0;
    KEY.lastIndex = 0;
    const text = TEXT.exec(data)?.[0];
    const code = text ?? KEY.exec(data)![0];
    const name = NAMES.get(code);
    if (text !== undefined) keys.push({ name: 'text', text });
    else if (code === PASTE_START) this.pasted = [];
    else if (name !== undefined) keys.push({ name });
    return data.slice(code.length);
  }

  private readPaste(data: string, pasted: string[], keys: Key[]): string {
    const end = data.indexOf(PASTE_END);
    // Without the end mark, hold back as much as may be its beginning.
    const taken = end >= 0 ? end : Math.max(0, data.length - PASTE_END.length);
    pasted.push(data.slice(0, taken));
    if (end < 0) return data.slice(taken);
    keys.push({ name: 'paste', text: pasted.join('') });
    this.pasted = undefined;
    return data.slice(end + PASTE_END.length);
  }
}
