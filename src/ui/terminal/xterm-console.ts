import { FitAddon } from '@xterm/addon-fit';
import { type ITheme, Terminal as Xterm } from '@xterm/xterm';
import { CELL_WIDTHS } from '../../repl/editor/cell-widths.ts';
import { BRACKETED_PASTE } from '../../repl/editor/keys.ts';
import { LineEditor } from '../../repl/editor/line-editor.ts';
import { CLEAR_SCREEN, renderOutput } from '../../repl/render.ts';
import { completionsFor } from './completions.ts';
import type { TerminalProps } from './props.ts';

const SCROLLBACK_ROWS = 5000;
// More would only scroll out of reach.
const MAX_DRAWN_CHARACTERS = SCROLLBACK_ROWS * 80;
const CLEAR_SCROLLBACK = '\x1b[3J';

/** An xterm with the line editor in it, kept in step with the terminal's props. */
export class XtermConsole {
  private readonly element: HTMLElement;
  private readonly xterm: Xterm;
  private readonly editor: LineEditor;
  private readonly fit = new FitAddon();
  private readonly observer = new ResizeObserver(() => this.resize());
  private props: TerminalProps;
  private drawn: { readonly count: number; readonly status: string } | undefined;
  private afterEscape = false;
  private disposed = false;

  constructor(element: HTMLElement, props: TerminalProps, descriptionId: string, announce: (text: string) => void) {
    this.element = element;
    this.props = props;
    const { fontFamily } = getComputedStyle(element);
    this.xterm = new Xterm({
      allowProposedApi: true,
      fontFamily,
      fontSize: 14,
      lineHeight: 1.25,
      cursorInactiveStyle: 'outline',
      minimumContrastRatio: 4.5,
      scrollback: SCROLLBACK_ROWS,
      theme: themeOf(element),
    });
    this.editor = new LineEditor(
      this.xterm,
      {
        line: (line) => this.props.onLine(line),
        cancel: () => this.props.onCancel(),
        complete: (typed) => completionsFor(typed, this.props),
        announce,
      },
      props,
    );
    this.open(descriptionId);
  }

  update(props: TerminalProps): void {
    const { props: last, drawn } = this;
    const { outputs, language } = props;
    this.props = props;
    this.xterm.textarea?.setAttribute('aria-label', props.label);
    this.editor.history.follow(props.history);
    // The page's own colours may change later in this same render.
    if (props.theme !== last.theme) requestAnimationFrame(() => this.recolour());
    const continues = drawn !== undefined && props.generation === last.generation && language === last.language;
    if (continues && drawn.count === outputs.length && drawn.status === statusOf(props)) return;
    this.draw(continues ? drawn.count : undefined);
  }

  dispose(): void {
    this.disposed = true;
    this.observer.disconnect();
    this.xterm.dispose();
  }

  private open(descriptionId: string): void {
    const { xterm } = this;
    xterm.loadAddon(this.fit);
    xterm.unicode.register(CELL_WIDTHS);
    xterm.unicode.activeVersion = CELL_WIDTHS.version;
    xterm.open(this.element);
    xterm.textarea?.setAttribute('aria-describedby', descriptionId);
    xterm.attachCustomKeyEventHandler((event) => this.takesKey(event));
    xterm.onData((data) => this.editor.input(data));
    xterm.write(BRACKETED_PASTE.on);
    this.fitIfShown();
    this.observer.observe(this.element);
  }

  private recolour(): void {
    if (!this.disposed) this.xterm.options.theme = themeOf(this.element);
  }

  /** Draws the outputs from an index on, or else all of them on a blank screen. */
  private draw(from?: number): void {
    const { props, xterm } = this;
    const rendered: string[] = [];
    for (let at = props.outputs.length - 1, size = 0; at >= (from ?? 0) && size < MAX_DRAWN_CHARACTERS; at--) {
      rendered.push(renderOutput(props.outputs[at]!, props.language, xterm.cols));
      size += rendered.at(-1)!.length;
    }
    this.drawn = { count: props.outputs.length, status: statusOf(props) };
    this.editor.print((from === undefined ? CLEAR_SCREEN + CLEAR_SCROLLBACK : '') + rendered.reverse().join(''), props);
    if (props.outputs.slice(from).some(({ kind }) => kind === 'echo')) xterm.scrollToBottom();
  }

  // xterm cannot rewrap notes at spaces, nor the row that the cursor is on, so a new width means drawing again.
  private resize(): void {
    const { cols } = this.xterm;
    this.fitIfShown();
    if (this.xterm.cols === cols) this.editor.print('');
    else this.draw();
  }

  private fitIfShown(): void {
    if (this.element.clientWidth > 0 && this.element.clientHeight > 0) this.fit.fit();
  }

  /** Whether a key is for the terminal. The others are left to the browser. */
  private takesKey(event: KeyboardEvent): boolean {
    // On any other key than the input method's own (229), xterm would send the unfinished syllable, and later again.
    if (event.isComposing && event.keyCode !== 229) {
      if (event.key === 'Enter') event.preventDefault();
      return false;
    }
    if (event.type !== 'keydown') return true;
    const { afterEscape } = this;
    this.afterEscape = event.key === 'Escape';
    if (event.key === 'Tab') return !(event.shiftKey || event.ctrlKey || afterEscape || this.editor.empty);
    if (!event.ctrlKey || event.altKey) return !/^F\d+$/.test(event.key);
    // `keyCode` names the Latin letter even when the keyboard is in Hangul mode.
    const letter = String.fromCharCode(event.keyCode);
    if (letter === 'C' && this.xterm.hasSelection()) {
      event.preventDefault();
      this.copySelection();
      return false;
    }
    return letter !== 'V' && !/^[-+=\d]$/.test(event.key);
  }

  // Unlike the Clipboard API, this works on plain HTTP and in frames. Afterwards Ctrl+C interrupts again.
  private copySelection(): void {
    document.execCommand('copy');
    this.xterm.clearSelection();
  }
}

function statusOf({ state, prompt }: TerminalProps): string {
  return `${state} ${prompt}`;
}

function themeOf(element: HTMLElement): ITheme {
  const style = getComputedStyle(element.parentElement!);
  const colour = (name: string): string => style.getPropertyValue(`--terminal-${name}`);
  return {
    background: style.backgroundColor,
    foreground: style.color,
    cursor: style.color,
    cursorAccent: style.backgroundColor,
    selectionBackground: colour('selection'),
    green: colour('green'),
    red: colour('red'),
    yellow: colour('yellow'),
    cyan: colour('cyan'),
    brightBlack: colour('faint'),
  };
}
