import MarkdownIt from 'markdown-it';

/** A code block of a file, with all that is needed to change its lines in place. */
export interface CodeBlock {
  /** Without the indentation or quote marks around the block, and with entities read. */
  readonly text: string;
  /** For each line of the text, the offset in the file where it ends. */
  readonly ends: readonly number[];
  /** The file's line on which the text starts, from 1. */
  readonly firstLine: number;
  /** Writes a line of text as the file needs it. */
  encode(line: string): string;
}

/** A `<keydojo-sandbox>` with its attributes, or a `redis` block outside any, which has none. */
export interface Found {
  readonly line: number;
  readonly attributes: Readonly<Record<string, string>> | undefined;
  readonly blocks: CodeBlock[];
}

export interface MarkdownPage {
  readonly found: readonly Found[];
  /** What follows `embed.js?` in a script tag of the page's own. */
  readonly scriptOptions: string | undefined;
  /** The line of a sandbox that is never closed, or is opened inside another. */
  readonly unclosedAt: number | undefined;
}

const TAG_BODY = `(?:"[^"]*"|'[^']*'|[^"'<>])*`;
// A CommonMark parser would take the fences in tabs and admonitions for indented code, and those in MDX for HTML.
const TOKEN = new RegExp(
  [
    String.raw`^\uFEFF?(?<margin>[ \t>]*(?:(?:[-*+]|\d+[.)])[ \t]+)*)(?<fence>\`{3,}(?=[^\`\r\n]*$)|~{3,})(?<info>.*)`,
    String.raw`(?<!\`)(?<ticks>\`+)(?!\`).*?(?<!\`)\k<ticks>(?!\`)`,
    String.raw`<!--[^]*?(?:-->|$(?![^]))|\{/\*[^]*?(?:\*/\}|$(?![^]))`,
    String.raw`<keydojo-sandbox(?<open>(?:\s${TAG_BODY})?)>`,
    String.raw`(?<close></keydojo-sandbox\s*>)`,
    String.raw`(?<pre><pre\b${TAG_BODY}>(?:\s*<code\b${TAG_BODY}>)?)(?<html>[^]*?)(?:</code>\s*)?(?:</pre>|$(?![^]))`,
    String.raw`<script\b[^<>]*embed\.js\?(?<options>[^"'\s>]*)`,
  ].join('|'),
  'gim',
);
const ATTRIBUTE = /([^\s"'=/]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"']+)))?/g;
const REDIS_INFO = /^\s*\{?\s*\.?redis(?![\w-])/i;
const REDIS_CLASS = /\blanguage-redis(?![\w-])/;
const LINE = /([^\r\n]*)(?:\r\n?|\n|$)/y;

const { unescapeAll } = new MarkdownIt().utils;
const readEntities = (html: string): string => unescapeAll(html.replaceAll('\\', '\\\\'));

/** Finds the examples of a Markdown, MDX or HTML file, as the page made from it would. */
export function readPage(file: string): MarkdownPage {
  const found: Found[] = [];
  const lineAt = lineCounter(file);
  const tokens = new RegExp(TOKEN);
  let scriptOptions: string | undefined;
  let unclosedAt: number | undefined;
  let element: Found | undefined;
  const add = (block: CodeBlock, isRedis: boolean, line: number): void => {
    if (element) element.blocks.push(block);
    else if (isRedis) found.push({ line, attributes: undefined, blocks: [block] });
  };
  for (let token = tokens.exec(file); token !== null; token = tokens.exec(file)) {
    const { margin = '', fence, info = '', open, close, pre, html = '', options } = token.groups!;
    const line = lineAt(token.index);
    if (fence !== undefined) {
      const { block, end } = readFence(file, tokens.lastIndex, margin, fence, line);
      tokens.lastIndex = end;
      add(block, REDIS_INFO.test(info), line);
    } else if (pre !== undefined) {
      const start = token.index + pre.length;
      add(readHtml(html, start, lineAt(start)), REDIS_CLASS.test(pre), line);
    } else if (open !== undefined) {
      unclosedAt ??= element?.line;
      found.push({ line, attributes: readAttributes(open), blocks: [] });
      element = /["'\s]\/$/.test(open) ? undefined : found.at(-1);
    } else if (close !== undefined) element = undefined;
    else if (options !== undefined) scriptOptions = readEntities(options);
  }
  return { found, scriptOptions, unclosedAt: unclosedAt ?? element?.line };
}

/** For offsets that only grow. */
function lineCounter(file: string): (offset: number) => number {
  let counted = 0;
  let line = 1;
  return (offset) => {
    line += file.slice(counted, offset).match(/\r\n?|\n/g)?.length ?? 0;
    counted = offset;
    return line;
  };
}

function readAttributes(tag: string): Record<string, string> {
  const pairs = [...tag.matchAll(ATTRIBUTE)].map(([, name, double, single, bare]) => [
    name!.toLowerCase(),
    readEntities(double ?? single ?? bare ?? ''),
  ]);
  // Of two with one name, a browser keeps the first.
  return Object.fromEntries(pairs.reverse());
}

function readFence(
  file: string,
  openingEnd: number,
  margin: string,
  fence: string,
  line: number,
): { block: CodeBlock; end: number } {
  const prefix = margin.replace(/[^\t>]/g, ' ');
  const quotes = prefix.split('>').length - 1;
  const blanks = prefix.length - prefix.lastIndexOf('>') - 1;
  const around = new RegExp(String.raw`^(?:[ \t]*>){${quotes}}[ \t]{0,${blanks}}`);
  const closing = new RegExp(String.raw`^\s*${fence}+\s*$`);
  const rows: string[] = [];
  const ends: number[] = [];
  const lines = new RegExp(LINE);
  lines.lastIndex = openingEnd;
  lines.exec(file);
  while (lines.lastIndex < file.length) {
    const { 1: raw = '', index } = lines.exec(file)!;
    const row = raw.replace(around, '');
    // A quote that ends takes its fence with it.
    if (!around.test(raw)) lines.lastIndex = index;
    if (!around.test(raw) || closing.test(row)) break;
    rows.push(row);
    ends.push(index + raw.length);
  }
  const block = { text: rows.join('\n'), ends, firstLine: line + 1, encode: (text: string) => prefix + text };
  return { block, end: lines.lastIndex };
}

function readHtml(html: string, start: number, firstLine: number): CodeBlock {
  const rows = html.split(/\r\n?|\n/).map((row) => readEntities(row.replace(/<\/?[a-z][^<>]*>/gi, '')));
  return {
    text: rows.join('\n'),
    ends: [...html.matchAll(/\r\n?|\n|$/g)].map(({ index }) => start + index),
    firstLine,
    encode: (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;'),
  };
}
