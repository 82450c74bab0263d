import type { Language, Localized } from '../catalog/localized.ts';
import { CONTROLS } from '../lab/controls/control.ts';
import type { Lab } from '../lab/lab.ts';
import type { LabOutput } from '../lab/terminal.ts';
import { completeKeys, completeNodes } from '../lab/views/keys.ts';
import { complete } from '../repl/complete.ts';
import type { Screen } from '../repl/editor/input-area.ts';
import { BRACKETED_PASTE } from '../repl/editor/keys.ts';
import { type EditorStatus, LineEditor } from '../repl/editor/line-editor.ts';
import { parseLine } from '../repl/line.ts';
import { note } from '../repl/present.ts';
import { CLEAR_SCREEN, renderOutput, STYLE, styled } from '../repl/render.ts';

const TICK_MS = 50;

const WELCOME: Localized = {
  en: 'A simulated Redis 8.0. Nothing is saved. HELP explains commands, :help the controls, and Ctrl+D leaves.',
  ko: '시뮬레이션된 Redis 8.0이며 아무것도 저장되지 않습니다. 명령은 HELP, 제어 명령은 :help, 종료는 Ctrl+D입니다.',
};

const screen: Screen = {
  // A terminal that does not know its size reports 0.
  get cols() {
    return process.stdout.columns || 80;
  },
  get rows() {
    return process.stdout.rows || 24;
  },
  write: (data) => process.stdout.write(data),
};

/** Runs the lab on the wall clock behind the line editor, until the user leaves. */
export async function converse(lab: Lab, language: Language): Promise<void> {
  const { stdin, stdout } = process;
  process.once('exit', () => stdout.write(BRACKETED_PASTE.off));
  stdout.write(BRACKETED_PASTE.on);
  stdin.setRawMode(true).setEncoding('utf8');
  const tty = new Tty(lab, language);
  stdin.on('data', (data: string) => tty.editor.input(data)).on('end', () => tty.leave());
  stdout.on('resize', () => tty.editor.print(''));
  try {
    await tty.run();
  } finally {
    stdin.setRawMode(false).destroy();
  }
}

class Tty {
  readonly editor: LineEditor;
  private readonly lab: Lab;
  private readonly language: Language;
  /** The lab takes one call at a time, so lines wait here. */
  private readonly lines: string[] = [];
  private wake = (): void => {};
  private shown = { generation: 0, count: 0, client: 1, status: '' };

  constructor(lab: Lab, language: Language) {
    this.lab = lab;
    this.language = language;
    const sources = {
      controls: CONTROLS.map(({ name }) => name),
      keys: async (prefix: string) => completeKeys(lab.run, lab.run.current.session.db, prefix),
      nodes: async () => completeNodes(lab.run),
    };
    const host = {
      line: (line: string) => this.enqueue(line),
      cancel: () => this.enqueue(':cancel'),
      end: () => this.leave(),
      complete: (typed: string) => complete(typed, sources),
    };
    this.editor = new LineEditor(screen, host, this.status());
  }

  leave(): void {
    // A mode's question would take QUIT for its answer.
    if (this.lab.run.current.session.asking) this.enqueue(':cancel');
    this.enqueue('QUIT');
  }

  async run(): Promise<void> {
    this.editor.print(renderOutput(note('info', WELCOME), this.language, screen.cols));
    let lastMs = Math.floor(performance.now());
    for (;;) {
      if (this.lines.length === 0) await this.nextLineOrTick();
      const nowMs = Math.floor(performance.now());
      await this.lab.advance(nowMs - lastMs);
      lastMs = nowMs;
      this.show();
      const line = this.lines.shift();
      if (line === undefined) continue;
      if (parseLine(line).kind === 'quit' && !this.lab.run.current.session.asking) break;
      await this.lab.enter(line);
      this.show();
    }
    this.editor.erase();
  }

  private enqueue(line: string): void {
    this.lines.push(line);
    this.wake();
  }

  private nextLineOrTick(): Promise<void> {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, TICK_MS);
      this.wake = () => {
        clearTimeout(timer);
        resolve();
      };
    });
  }

  private status(): EditorStatus {
    const { current, terminals } = this.lab.run;
    const { prompt, state } = current.session;
    return { prompt: terminals.length > 1 ? `#${current.number} ${prompt}` : prompt, state, language: this.language };
  }

  private show(): void {
    const { generation, run } = this.lab;
    const status = this.status();
    const wentBack = generation !== this.shown.generation;
    if (wentBack) this.shown = { generation, count: 0, client: 1, status: '' };
    const fresh = run.outputs.slice(this.shown.count);
    if (fresh.length === 0 && this.shown.status === status.state + status.prompt) return;
    const lines = fresh.map((output) => this.render(output)).join('');
    this.shown = { ...this.shown, count: run.outputs.length, status: status.state + status.prompt };
    this.editor.print(wentBack ? CLEAR_SCREEN + lines : lines, status);
  }

  /** All clients share one screen, so a heading says when another one speaks. */
  private render(output: LabOutput): string {
    const heading = output.client === this.shown.client ? '' : `${styled(`── #${output.client} ──`, STYLE.faint)}\r\n`;
    this.shown.client = output.client;
    return heading + renderOutput(output, this.language, screen.cols);
  }
}
