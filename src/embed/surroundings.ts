import type { Source } from '../protocol/embed.ts';

const DARK_SWITCH = '.dark,[data-theme=dark],[data-bs-theme=dark],[data-md-color-scheme=slate]';

/** Where a sandbox stands in the document. An upgraded one is in the shadow root of its code block. */
export function placeOf(element: Element): Element {
  return element.firstElementChild?.matches('slot') ? ((element.parentNode as ShadowRoot).host ?? element) : element;
}

/** Some highlighters end their lines with a `br`, and some put line numbers among the code. */
function textOf(node: Node): string {
  if (node instanceof Text) return node.data;
  if (!(node instanceof Element) || node.matches('.linenos,button')) return '';
  const text = [...node.childNodes].map(textOf).join('');
  return node.matches('br,div') && !text.endsWith('\n') ? `${text}\n` : text;
}

export function sourceOf(element: Element): Source {
  const blocks = [...placeOf(element).querySelectorAll('pre')].filter((pre) => !pre.closest('.linenos,.gutter'));
  return {
    attributes: Object.fromEntries([...element.attributes].map(({ name, value }) => [name, value])),
    texts: blocks.map((pre) => textOf(pre.querySelector('code') ?? pre)),
  };
}

export function languageAround(element: Element): string {
  return placeOf(element).closest('[lang]:not(pre)')?.getAttribute('lang') ?? '';
}

/** Whatever a site's switch is, the text around is light when the page is dark. */
export function isDarkAround(element: Element): boolean {
  const around = placeOf(element).parentElement ?? element;
  const { color } = getComputedStyle(around);
  const [first = 0, second = 0, third = 0] = color.match(/(?<=[( ])[\d.]+/g)?.map(Number) ?? [];
  const channels = (first + second + third) / (color.startsWith('rgb') ? 765 : 3);
  const lightness = color.startsWith('ok') ? first : color.startsWith('l') ? first / 100 : channels;
  return around.closest(DARK_SWITCH) !== null || lightness > 0.55;
}
