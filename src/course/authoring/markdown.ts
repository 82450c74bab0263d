import MarkdownIt from 'markdown-it';
import cjkFriendly from 'markdown-it-cjk-friendly';
import type { Html } from '../lesson.ts';

// Raw HTML stays off, so a lesson cannot put script on the page. So do images, which could name another origin.
const markdown = new MarkdownIt().use(cjkFriendly).disable('image');

export function escapeHtml(text: string): Html {
  return markdown.utils.escapeHtml(text);
}

export function renderBlock(source: string): Html {
  return markdown.render(source).trim();
}

export function renderInline(source: string): Html {
  return markdown.renderInline(source.trim().replaceAll('\n', ' '));
}

/** The words of rendered Markdown, for search and for a terminal. */
export function plainText(html: Html): string {
  return markdown.utils.unescapeAll(html.replace(/<[^>]*>/g, '').replaceAll('\\', '\\\\')).trim();
}

/** The zero-based lines on which an image is written. */
export function imageLines(source: string): number[] {
  const lines = source.split('\n');
  const found = new Set<number>();
  let [from, to] = [0, 0];
  for (const { map, children } of new MarkdownIt().parse(source, {})) {
    // A table's cell has no lines of its own, and is on those of its row.
    if (map) [from, to] = map;
    if (!children?.some(({ type }) => type === 'image')) continue;
    for (let at = from; at < to; at++) if (lines[at]!.includes('![')) found.add(at);
  }
  return [...found];
}

export interface Fence {
  readonly info: string;
  readonly content: string;
  /** Zero-based lines: the opening one, and the one after the closing one. */
  readonly from: number;
  readonly to: number;
}

/** The fenced code blocks that stand at the top level. */
export function fencesOf(source: string): Fence[] {
  return markdown
    .parse(source, {})
    .filter(({ type, level }) => type === 'fence' && level === 0)
    .map(({ info, content, map }) => ({ info: info.trim(), content, from: map![0], to: map![1] }));
}
