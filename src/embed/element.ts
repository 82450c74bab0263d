import type { SandboxMethods, SandboxReply } from './api.d.ts';
import type { Page } from './page.ts';
import { Sandbox } from './sandbox.ts';

export const TAG = 'keydojo-sandbox';

export function defineElement(page: Page): void {
  class SandboxElement extends HTMLElement implements SandboxMethods {
    static observedAttributes = 'name setup topology seed time panels exercise lang theme height'.split(' ');
    readonly #sandbox = new Sandbox(this, page);

    connectedCallback(): void {
      page.add(this.#sandbox);
    }

    disconnectedCallback(): void {
      page.remove(this.#sandbox);
    }

    attributeChangedCallback(): void {
      page.refreshSoon();
    }

    run(): Promise<readonly SandboxReply[]> {
      return this.#sandbox.ask({ type: 'run' });
    }

    enter(line: string): Promise<readonly SandboxReply[]> {
      return this.#sandbox.ask({ type: 'enter', line: String(line) });
    }

    async reset(): Promise<void> {
      await this.#sandbox.ask({ type: 'reset' });
    }
  }
  customElements.define(TAG, SandboxElement);
}
