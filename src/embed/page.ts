import { isToPage, type Share, type Source } from '../protocol/embed.ts';
import type { Sandbox } from './sandbox.ts';
import { placeOf, sourceOf } from './surroundings.ts';

const MAX_AWAKE = 3;
const NEAR = '300px';

/** The sandboxes that share one server, in the order of the page. */
export interface Group {
  readonly serial: number;
  readonly members: readonly Sandbox[];
  readonly shared: Map<string, Share>;
  sources: readonly Source[];
  /** Claims are granted one after another. */
  turns: Promise<unknown>;
}

/** Leaves out what only changes the look. */
const behaviourOf = (sources: readonly Source[]): string =>
  JSON.stringify(
    sources.map(({ texts, attributes: { setup, topology, seed, time, exercise } }) => [
      texts,
      [setup, topology, seed, time, exercise],
    ]),
  );

/** Watches the document for all of its sandboxes, and decides which may have a worker. */
export class Page {
  /** Of the script. */
  readonly address: URL;
  readonly #prepare: () => void;
  readonly #sandboxes = new Map<Element, Sandbox>();
  readonly #nearness = new IntersectionObserver((entries) => this.#moved(entries), { rootMargin: NEAR });
  /** The last to claim a turn comes first. */
  #awake: Sandbox[] = [];
  #serial = 0;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(address: URL, prepare: () => void) {
    this.address = address;
    this.#prepare = prepare;
    const changed = (): void => this.refreshSoon();
    const everything = { subtree: true, childList: true, characterData: true, attributes: true };
    new MutationObserver(changed).observe(document, everything);
    matchMedia('(prefers-color-scheme: dark)').addEventListener('change', changed);
    for (const type of ['DOMContentLoaded', 'transitionend']) addEventListener(type, changed);
    addEventListener('message', ({ source, origin, data }) => {
      const sender = [...this.#sandboxes.values()].find((sandbox) => sandbox.owns(source, origin));
      if (sender && isToPage(data)) sender.receive(data);
    });
    changed();
  }

  add(sandbox: Sandbox): void {
    this.#sandboxes.set(sandbox.element, sandbox);
    this.#nearness.observe(sandbox.element);
    this.refreshSoon();
  }

  remove(sandbox: Sandbox): void {
    this.#sandboxes.delete(sandbox.element);
    this.#nearness.unobserve(sandbox.element);
    this.#awake = this.#awake.filter((other) => other !== sandbox);
    sandbox.unload();
    this.refreshSoon();
  }

  refreshSoon(): void {
    this.#timer ??= setTimeout(() => this.refresh(), 50);
  }

  /** Reads the page again, and tells each frame what has changed. */
  refresh(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    if (document.readyState !== 'loading') this.#prepare();
    const all = [...this.#sandboxes.values()];
    if (!all.some(({ frame }) => frame)) return;
    const position = (a: Sandbox, b: Sandbox): number => placeOf(a.element).compareDocumentPosition(placeOf(b.element));
    const byName = new Map<unknown, Sandbox[]>();
    for (const sandbox of all.sort((a, b) => (position(a, b) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1))) {
      const name = sandbox.element.getAttribute('name')?.trim() || sandbox;
      byName.set(name, [...(byName.get(name) ?? []), sandbox]);
    }
    for (const members of byName.values()) {
      const group = this.#groupOf(members);
      for (const member of members) member.join(group);
    }
  }

  /** Takes the server from the frame that has it, and the workers from those used longest ago. */
  claim(sandbox: Sandbox, group: Group): void {
    group.turns = group.turns.then(async () => {
      const others = this.#awake.filter((other) => other !== sandbox);
      const apart = others.filter((other) => other.group !== group);
      this.#awake = [sandbox, ...apart.splice(0, MAX_AWAKE - 1)];
      for (const other of apart) void other.rest();
      await Promise.all(group.members.map((member) => member !== sandbox && member.rest()));
      sandbox.send({ type: 'turn' });
    });
  }

  #groupOf(members: readonly Sandbox[]): Group {
    const sources = members.map(({ element }) => sourceOf(element));
    const known = members[0]!.group;
    const same =
      known && behaviourOf(known.sources) === behaviourOf(sources) && members.every((m, at) => known.members[at] === m);
    if (same) return Object.assign(known, { sources });
    return { serial: ++this.#serial, members, sources, shared: new Map(), turns: Promise.resolve() };
  }

  #moved(entries: readonly IntersectionObserverEntry[]): void {
    for (const { target, isIntersecting } of entries) {
      const sandbox = this.#sandboxes.get(target);
      if (isIntersecting) sandbox?.load();
      else void sandbox?.rest();
    }
  }
}
