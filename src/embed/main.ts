import { defineElement, TAG } from './element.ts';
import { Page } from './page.ts';
import { regainBlocks, upgradeBlocks } from './upgrade.ts';

function start(): void {
  // A module has no `currentScript`.
  const script = document.currentScript ?? document.querySelector('script[src*="embed.js"]');
  const address = new URL(script?.getAttribute('src') ?? '', document.baseURI);
  const options = address.searchParams;
  const prepare = (): void => {
    regainBlocks();
    if (options.has('upgrade')) upgradeBlocks(options);
  };
  defineElement(new Page(address, prepare));
}

// There is nothing to do while a server renders the page, or for a second copy of the script.
if (globalThis.customElements && !customElements.get(TAG)) start();
