import { type Reply, type Request, STAMP, type ToFrame, type ToPage } from '../protocol/embed.ts';
import type { Group, Page } from './page.ts';
import { isDarkAround, languageAround, placeOf } from './surroundings.ts';

const READY_WITHIN_MS = 3000;

// A constructed sheet needs nothing from a page's `style-src`.
const STYLE = `:host{display:block;position:relative}:host([hidden]){display:none}
iframe{display:block;width:100%;border:0;border-radius:6px}
div{margin:1em 0}div.upgraded{margin:0}
div:not(.shown){position:absolute;width:100%;height:0;margin:0;overflow:hidden;visibility:hidden}
p{margin:.5em 0;padding:.5em .8em;border-left:3px solid #d33;background:#d332;font:14px/1.5 system-ui,sans-serif;word-break:keep-all}
p:empty{display:none}@media screen{.shown~slot{display:none}}@media print{div{display:none}}`;

let sheet: CSSStyleSheet | undefined;

interface Pending {
  readonly request: Request;
  resolve(replies: readonly Reply[]): void;
  reject(error: Error): void;
}

/** One element and its frame. The code block shows until the frame has something better. */
export class Sandbox {
  readonly element: HTMLElement;
  frame: HTMLIFrameElement | undefined;
  group: Group | undefined;
  readonly #page: Page;
  readonly #holder = document.createElement('div');
  readonly #problem = document.createElement('p');
  readonly #pending = new Map<number, Pending>();
  #origin = '';
  #ready = false;
  #lastShow = '';
  #lastId = 0;

  constructor(element: HTMLElement, page: Page) {
    this.element = element;
    this.#page = page;
    if (sheet === undefined) {
      sheet = new CSSStyleSheet();
      sheet.replaceSync(STYLE);
    }
    const root = element.attachShadow({ mode: 'open' });
    root.adoptedStyleSheets = [sheet];
    this.#problem.role = 'alert';
    root.append(this.#holder, document.createElement('slot'), this.#problem);
  }

  load(): void {
    if (this.frame) return;
    const assets = this.element.getAttribute('assets')?.replace(/\/?$/, '/');
    const base = assets ?? this.#page.address;
    const address = URL.canParse(base, document.baseURI) ? new URL(base, document.baseURI) : undefined;
    if (address?.protocol.startsWith('http')) this.#openFrame(address);
    else this.#unreachable(String(base));
  }

  #openFrame(address: URL): void {
    const frame = document.createElement('iframe');
    this.frame = frame;
    this.#origin = address.origin;
    frame.title = this.element.title || this.#say('Runnable Redis example', '실행할 수 있는 Redis 예제');
    frame.src = new URL('embed.html', address).href;
    // A frame that was refused or not found loads too, and then says nothing.
    const checkReady = (): unknown => this.frame === frame && !this.#ready && this.#unreachable(frame.src);
    frame.onload = () => setTimeout(checkReady, READY_WITHIN_MS);
    this.#holder.classList.toggle('upgraded', placeOf(this.element) !== this.element);
    this.#holder.append(frame);
  }

  unload(): void {
    this.frame?.remove();
    this.frame = this.group = undefined;
    this.#ready = false;
    this.#show(false, '');
    this.#rejectAll('The sandbox has left the page.');
  }

  owns(source: unknown, origin: string): boolean {
    return source !== null && source === this.frame?.contentWindow && origin === this.#origin;
  }

  join(group: Group): void {
    const { element } = this;
    const { serial, sources, members } = group;
    this.group = group;
    if (!this.#ready) return;
    const look = { dark: isDarkAround(element), language: languageAround(element) };
    const show = { type: 'show', serial, sources, index: members.indexOf(this), ...look } as const;
    const json = JSON.stringify(show);
    if (json !== this.#lastShow) this.send(show);
    this.#lastShow = json;
  }

  send(message: ToFrame): void {
    if (this.#ready) this.frame?.contentWindow?.postMessage({ ...STAMP, ...message }, this.#origin);
  }

  ask(request: Request): Promise<readonly Reply[]> {
    return new Promise((resolve, reject) => {
      if (!this.element.isConnected) throw new Error('The sandbox is not on the page.');
      const id = ++this.#lastId;
      this.#pending.set(id, { request, resolve, reject });
      if (this.#ready) this.#page.refresh();
      else if (this.#problem.textContent) this.#rejectAll(this.#problem.textContent);
      else this.load();
      this.send({ ...request, id });
    });
  }

  /** Resolves once the frame has finished its job, shared the result and ended its worker. */
  async rest(): Promise<void> {
    if (this.#ready) await this.ask({ type: 'rest' }).catch(() => {});
  }

  receive(message: ToPage): void {
    const { group } = this;
    if (message.type === 'ready') this.#greet();
    else if (message.type === 'shown') this.#fit(message.heightPx);
    else if (message.type === 'problem') this.#show(false, message.text);
    else if (message.type === 'claim') this.#page.claim(this, group!);
    else if (message.type === 'reply') emit(group?.members[message.index], 'reply', message.reply);
    else if (message.type === 'passed') emit(this, 'passed', { exercise: message.exercise });
    else if (message.type === 'done') {
      const pending = this.#pending.get(message.id);
      this.#pending.delete(message.id);
      if (message.failure) pending?.reject(new Error(message.failure));
      else pending?.resolve(message.replies);
    } else if (message.type !== 'share') emit(this, message.type, null);
    else if (message.serial === group?.serial) {
      group.shared.set(message.key, message);
      for (const member of group.members) if (member !== this) member.send(message);
    }
  }

  #greet(): void {
    this.#ready = true;
    this.#lastShow = '';
    this.#page.refresh();
    for (const share of this.group!.shared.values()) this.send(share);
    for (const [id, { request }] of this.#pending) this.send({ ...request, id });
  }

  #fit(heightPx: number): void {
    const wanted = this.element.getAttribute('height')?.trim();
    const fixed = wanted && wanted.toLowerCase() !== 'auto';
    this.frame!.style.height = fixed ? wanted.replace(/\d$/, '$&px') : `${heightPx}px`;
    this.#show(true, '');
  }

  #show(framed: boolean, problem: string): void {
    this.#holder.classList.toggle('shown', framed);
    this.#problem.textContent = problem && `Keydojo: ${problem}`;
  }

  #unreachable(address: string): void {
    const text = this.#say(
      `could not load ${address}. Check the address, and the page's frame-src.`,
      `${address} 주소를 불러오지 못했습니다. 주소와 페이지의 frame-src를 확인하세요.`,
    );
    this.#show(false, text);
    this.#rejectAll(text);
  }

  #rejectAll(reason: string): void {
    for (const { reject } of this.#pending.values()) reject(new Error(reason));
    this.#pending.clear();
  }

  #say(en: string, ko: string): string {
    return /^ko\b/i.test(this.element.lang || languageAround(this.element)) ? ko : en;
  }
}

function emit(sandbox: Sandbox | undefined, type: string, detail: unknown): void {
  sandbox?.element.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));
}
