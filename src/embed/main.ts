import { defineElement, TAG } from './element.ts';
import { Page } from './page.ts';
import { upgradeBlocks } from './upgrade.ts';

function start(): void {
  // A module has no `currentScript`.
  const script = document.currentScript ?? document.querySelector('script[src*="embed.js"]');
  const address = new URL(script?.getAttribute('src') ?? '', document.baseURI);
  const options = address.searchParams;
  defineElement(new Page(address, () => options.has('upgrade') && upgradeBlocks(options)));
}

// There is nothing to do while a server renders the page, or for a second copy of the script.
if (globalThis.customElements && !customElements.get(TAG)) start();
