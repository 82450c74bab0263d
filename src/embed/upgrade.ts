import { TAG } from './element.ts';

// As Markdown renderers, Sphinx and Jekyll, and Astro and GitHub mark a block's language.
const REDIS_BLOCK = '.language-redis,.highlight-redis,pre[data-language=redis],pre[lang=redis]';

/** Makes a sandbox of each `redis` block that is none yet. The script's other options become its attributes. */
export function upgradeBlocks(options: URLSearchParams): void {
  for (const found of document.querySelectorAll(REDIS_BLOCK)) {
    const block = found.closest('pre') ?? found;
    const taken = block.shadowRoot ?? block.parentElement?.closest(`${TAG},${REDIS_BLOCK}`);
    if (taken || !block.matches('pre,div:has(pre)')) continue;
    const sandbox = document.createElement(TAG);
    if (options.get('upgrade') !== 'separate') sandbox.setAttribute('name', 'page');
    for (const name of ['topology', 'panels', 'lang', 'theme', 'height']) {
      if (options.has(name)) sandbox.setAttribute(name, options.get(name)!);
    }
    if (block.matches('pre')) {
      block.replaceWith(sandbox);
      sandbox.append(block);
    } else {
      // React and Vue fail if their nodes are moved, but they never look into a shadow root.
      sandbox.append(document.createElement('slot'));
      block.attachShadow({ mode: 'open' }).append(sandbox);
    }
  }
}

/**
 * Python-Markdown puts each tag of an element that it does not know in a paragraph. That leaves an empty sandbox, then
 * its code block, then an empty paragraph where the closing tag was.
 */
export function regainBlocks(): void {
  for (const sandbox of document.querySelectorAll(`p>${TAG}:empty:only-child`)) {
    const paragraph = sandbox.parentElement!;
    const block = paragraph.nextElementSibling;
    if (!block?.matches(':is(pre,:has(pre)):has(+p:empty)')) continue;
    paragraph.after(sandbox);
    sandbox.append(block);
  }
}
