import type { Language, Localized } from '../../catalog/localized.ts';
import { argumentHint, type Completions } from '../complete.ts';
import { harmless } from '../harmless.ts';
import type { SessionState } from '../output.ts';
import { CLEAR_SCREEN, renderEcho, STYLE, styled } from '../render.ts';
import { Draft } from './draft.ts';
import { History } from './history.ts';
import { InputArea, type InputView, type Screen } from './input-area.ts';
import { type Key, KeyDecoder } from './keys.ts';

export interface EditorHost {
  /** A finished line. The editor erases it, and leaves it to the host to print its echo. */
  line(line: string): void;
  /** Ctrl+C while the client is not ready. */
  cancel(): void;
  /** Ctrl+D on an empty line. */
  end?(): void;
  complete(typed: string): Promise<Completions>;
  /** Text that the editor put on screen by itself, which a screen reader would otherwise miss. */
  announce?(text: string): void;
}

export interface EditorStatus {
  readonly prompt: string;
  readonly state: SessionState;
  readonly language: Language;
}

interface Search {
  query: string;
  /** How many newer matches Ctrl+R has passed over. */
  skipped: number;
}

const WAITING: Localized = {
  en: 'Waiting for Redis… Ctrl+C cancels.',
  ko: 'Redis를 기다리는 중… 취소는 Ctrl+C',
};

const MAX_LISTED = 60;

/** The lines of a paste. A paste of several lines is whole, even if its last line break was not copied. */
export function pastedLines(text: string): string[] | undefined {
  return /[\r\n]/.test(text) ? text.replace(/(\r\n?|\n)$/, '').split(/\r\n?|\n/) : undefined;
}

/** Edits one line at the bottom of any terminal that understands the usual escape sequences. */
export class LineEditor {
  readonly history = new History();
  private readonly host: EditorHost;
  private readonly area: InputArea;
  private readonly decoder = new KeyDecoder();
  private readonly draft = new Draft();
  private status: EditorStatus;
  private search: Search | undefined;

  constructor(screen: Screen, host: EditorHost, status: EditorStatus) {
    this.area = new InputArea(screen);
    this.host = host;
    this.status = status;
  }

  get empty(): boolean {
    return this.draft.text === '' && this.search === undefined;
  }

  /** Takes what the terminal sent: keys and pastes. */
  input(data: string): void {
    for (const key of this.decoder.decode(data)) {
      if (this.search === undefined || !this.searchKey(this.search, key)) this.editKey(key);
    }
    this.print('');
  }

  /** Prints whole lines above the line being typed, and draws that again. */
  print(lines: string, status = this.status): void {
    this.status = status;
    this.area.draw(lines, this.view());
  }

  /** Takes the prompt and the line being typed off the screen, until the next `print`. */
  erase(): void {
    this.area.draw('', undefined);
  }

  private get prompt(): string {
    const { state, prompt } = this.status;
    return state === 'waiting' || state === 'monitoring' ? '' : prompt;
  }

  private view(): InputView {
    const { prompt, search } = this;
    if (search !== undefined) {
      const text = this.found(search) ?? '';
      const failed = text === '' && search.query !== '' ? 'failed ' : '';
      const cursor = Math.max(0, text.toLowerCase().indexOf(search.query.toLowerCase()));
      return { prompt: `(${failed}reverse-i-search)'${search.query}': `, text, cursor, hint: '' };
    }
    const { text, cursor } = this.draft;
    const waiting = this.status.state === 'waiting' && text === '';
    const hint = waiting ? WAITING[this.status.language] : cursor === text.length ? argumentHint(text) : '';
    return { prompt, text, cursor, hint };
  }

  private editKey(key: Key): void {
    const { draft } = this;
    if ('text' in key) this.insert(key.text);
    else if (key.name === 'enter') this.submit(draft.text);
    else if (key.name === 'tab') void this.complete();
    else if (key.name === 'interrupt') this.interrupt();
    else if (key.name === 'clear') this.print(CLEAR_SCREEN);
    else if (key.name === 'search') this.search = { query: '', skipped: 0 };
    else if (key.name === 'older' || key.name === 'newer') this.recall(this.history.step(key.name, draft.text));
    else if (key.name === 'end-of-input' && this.empty) this.host.end?.();
    else draft.edit(key.name === 'end-of-input' ? 'delete' : key.name);
  }

  private recall(line: string): void {
    this.draft.set(line);
    this.host.announce?.(line);
  }

  private insert(text: string): void {
    this.draft.insert(text);
    for (const line of pastedLines(this.draft.text) ?? []) this.submit(line);
  }

  private submit(line: string): void {
    this.draft.set('');
    this.history.add(line);
    this.host.line(line);
  }

  private interrupt(): void {
    const { text } = this.draft;
    const abandoned = renderEcho(this.prompt, `${text}^C`);
    this.draft.set('');
    this.history.rewind();
    if (text !== '' || this.status.state === 'ready') this.print(abandoned);
    if (this.status.state !== 'ready') this.host.cancel();
  }

  private found({ query, skipped }: Search): string | undefined {
    const matches = this.history.matches(query);
    return matches[Math.min(skipped, matches.length - 1)];
  }

  /** Tells whether the search used the key up. Any other key takes the match and then acts on it. */
  private searchKey(search: Search, key: Key): boolean {
    if (key.name === 'search') {
      search.skipped++;
    } else if ('text' in key) {
      this.search = { query: search.query + key.text, skipped: 0 };
    } else if (key.name === 'backspace') {
      this.search = { query: [...search.query].slice(0, -1).join(''), skipped: 0 };
    } else {
      this.search = undefined;
      const match = key.name === 'escape' || key.name === 'interrupt' ? undefined : this.found(search);
      if (match !== undefined) this.recall(match);
      return match === undefined || key.name === 'tab';
    }
    return true;
  }

  private async complete(): Promise<void> {
    const { draft } = this;
    const { text, cursor } = draft;
    const { start, candidates } = await this.host.complete(text.slice(0, cursor));
    if (draft.text !== text || draft.cursor !== cursor || candidates.length === 0) return;
    const shared = sharedStart(candidates);
    if (candidates.length === 1) draft.insert(text[cursor] === ' ' ? candidates[0]! : `${candidates[0]} `, start);
    else if (shared.length > cursor - start) draft.insert(shared, start);
    this.host.announce?.(candidates.slice(0, MAX_LISTED).join(', '));
    this.print(draft.text === text && candidates.length > 1 ? listing(candidates) : '');
  }
}

/** What all candidates start with, short of any half-finished character or escape. */
function sharedStart(candidates: readonly string[]): string {
  let shared = '';
  for (const piece of candidates[0]!.match(/\\x..|\\.|./gsu) ?? []) {
    if (!candidates.every((candidate) => candidate.startsWith(shared + piece))) break;
    shared += piece;
  }
  return shared;
}

function listing(candidates: readonly string[]): string {
  const more = candidates.length > MAX_LISTED ? '  …' : '';
  return `${styled(harmless(candidates.slice(0, MAX_LISTED).join('  ')) + more, STYLE.faint)}\r\n`;
}
