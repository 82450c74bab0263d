import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import type { IncomingMessage, ServerResponse } from 'node:http';
import path from 'node:path';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import type { Course } from '../course/authoring/compile.ts';
import { siteFiles } from '../course/authoring/site-files.ts';
import { COURSE_FILES, type CourseIndex } from '../course/lesson.ts';
import type { NeededFile } from '../protocol/workshop.ts';

const TYPES: Readonly<Record<string, string>> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.json': 'application/json',
  '.webmanifest': 'application/manifest+json',
  '.wasm': 'application/wasm',
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
  '.ttf': 'font/ttf',
};
const EDITOR_FILE = /^assets\/(monaco|ts\.worker|editor\.worker|codicon)/;

interface SiteFile {
  readonly plain: Buffer;
  /** Over plain http, browsers accept nothing better. */
  readonly gzipped: Buffer;
  readonly etag: string;
}

async function prepare([name, plain]: [string, Buffer]): Promise<[string, SiteFile]> {
  const etag = `W/"${createHash('sha256').update(plain).digest('base64url').slice(0, 16)}"`;
  return [name, { plain, gzipped: await promisify(gzip)(plain), etag }];
}

/** The built site with a course laid over it, compressed once and served from memory. */
export class Site {
  private readonly files: ReadonlyMap<string, SiteFile>;
  private readonly course: CourseIndex;

  private constructor(files: ReadonlyMap<string, SiteFile>, course: CourseIndex) {
    this.files = files;
    this.course = course;
  }

  static async load(folder: string, course: Course): Promise<Site> {
    const built = readdirSync(folder, { recursive: true, encoding: 'utf8' })
      .map((name) => name.replaceAll(path.sep, '/'))
      .filter((name) => !name.startsWith('course/') && statSync(path.join(folder, name)).isFile())
      .map((name): [string, Buffer] => [name, readFileSync(path.join(folder, name))]);
    const taught = [...siteFiles(course)].map(([name, text]): [string, Buffer] => [name, Buffer.from(text)]);
    return new Site(new Map(await Promise.all([...built, ...taught].map(prepare))), course.index);
  }

  has(name: string): boolean {
    return this.files.has(name);
  }

  filesFor(lessons: readonly string[], wanted: 'en' | 'ko'): NeededFile[] {
    const language = this.course.languages.includes(wanted) ? wanted : this.course.languages[0]!;
    const taught = [...lessons.map((id) => COURSE_FILES.lesson(id, language)), COURSE_FILES.glossary];
    const needed = (name: string, query = ''): NeededFile => ({
      path: name + query,
      bytes: this.files.get(name)!.gzipped.length,
      editor: EDITOR_FILE.test(name),
    });
    const assets = [...this.files.keys()].filter((name) => name.startsWith('assets/')).map((name) => needed(name));
    assets.sort((a, b) => Number(a.editor) - Number(b.editor) || a.bytes - b.bytes);
    return [...taught.map((name) => needed(name, `?v=${this.course.version}`)), ...assets];
  }

  serve(name: string, query: string, { method, headers }: IncomingMessage, response: ServerResponse): void {
    const fileName = name || 'index.html';
    const file = this.files.get(fileName);
    if (method !== 'GET' && method !== 'HEAD') return void response.writeHead(405, { Allow: 'GET, HEAD' }).end();
    if (file === undefined) return void response.writeHead(404, { 'Content-Type': 'text/plain' }).end('Not found\n');
    const lasting = name.startsWith('assets/') || (name.startsWith('course/') && query === `v=${this.course.version}`);
    const caching = {
      'Cache-Control': lasting ? 'public, max-age=31536000, immutable' : 'no-cache',
      ETag: file.etag,
      Vary: 'Accept-Encoding',
    };
    if (headers['if-none-match']?.includes(file.etag)) return void response.writeHead(304, caching).end();
    const compressed = /\bgzip\b(?!; ?q=0(\.0*)?(,|$))/.test(headers['accept-encoding'] ?? '');
    const body = compressed ? file.gzipped : file.plain;
    response
      .writeHead(200, {
        ...caching,
        ...(compressed && { 'Content-Encoding': 'gzip' }),
        'Content-Length': body.length,
        'Content-Type': TYPES[path.extname(fileName)] ?? 'application/octet-stream',
        'Referrer-Policy': 'same-origin',
        'X-Content-Type-Options': 'nosniff',
      })
      .end(body);
  }
}
