import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import type { Language } from '../../lab/language.ts';
import { FILE_LISTS, type FileList } from '../file-list.ts';
import type { CourseIndex } from '../lesson.ts';

const MANIFEST = 'course/manifest.json';
const PAPER = '#faf8f3';

export function fileList(of: string, contents: Iterable<[string, string | Uint8Array]>): string {
  const files = [...contents].map(([path, content]) => {
    const data = typeof content === 'string' ? utf8ToBytes(content) : content;
    return { path, bytes: data.length, sha256: bytesToHex(sha256(data)) };
  });
  return JSON.stringify({ version: 1, of, files } satisfies FileList);
}

/** It has no `id`, so an installed app is known by its address, and courses under one origin install apart. */
function manifest({ name }: CourseIndex, language: Language): string {
  const icon = (file: string, side: number, purpose: string): object => ({
    src: `../icons/${file}.png`,
    sizes: `${side}x${side}`,
    type: 'image/png',
    purpose,
  });
  return JSON.stringify({
    name: name[language],
    lang: language,
    start_url: '../',
    scope: '../',
    display: 'standalone',
    background_color: PAPER,
    theme_color: PAPER,
    icons: [icon('small', 192, 'any'), icon('large', 512, 'any'), icon('full-bleed', 512, 'maskable')],
  });
}

/** A course's files, with what a browser needs to save and install it. */
export function withOfflineFiles(
  files: ReadonlyMap<string, string>,
  index: CourseIndex,
  language: Language,
): Map<string, string> {
  return new Map(files).set(FILE_LISTS.course, fileList(index.version, files)).set(MANIFEST, manifest(index, language));
}
