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
