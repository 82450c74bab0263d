import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import type { Plugin } from 'vite';
import { filesUnder, NOTICES } from './course-site.ts';

const NEVER_IN_THE_SITE = /^(cli|workshop|course\/authoring)\/|\.d\.ts$/;
const PACKAGE_IMPORT = /(?:from '|import[ (]'|node_modules\/)((?:@[\w.-]+\/)?\w[\w.-]*)[/']/g;
/** Reached with no import of ours: through the ioredis of the sandbox. */
const INDIRECT = ['buffer', 'events'];
const LEGAL_FILE = /^(licen[cs]e|copying|notice|third.?party)/i;

interface Manifest {
  readonly version: string;
  readonly license?: string;
  readonly dependencies?: Readonly<Record<string, string>>;
}

const folderOf = (name: string): string => path.join('node_modules', name);
const manifestOf = (name: string): Manifest => JSON.parse(readFileSync(`${folderOf(name)}/package.json`, 'utf8'));

/** Read from the sources, since the page, its workers and the sandbox's guest are each bundled apart. */
function bundledPackages(): string[] {
  const sources = filesUnder('src').filter((file) => /\.tsx?$/.test(file) && !NEVER_IN_THE_SITE.test(file));
  const imported = sources.flatMap((file) => [...readFileSync(`src/${file}`, 'utf8').matchAll(PACKAGE_IMPORT)]);
  const { dependencies, devDependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
  const named = imported.map(([, name]) => name!).filter((name) => name in dependencies || name in devDependencies);
  const names = new Set([...named, ...INDIRECT]);
  for (const name of names) for (const needed of Object.keys(manifestOf(name).dependencies ?? {})) names.add(needed);
  return [...names].sort();
}

function noticeOf(name: string): string {
  const { version, license = 'see below' } = manifestOf(name);
  const texts = readdirSync(folderOf(name), { withFileTypes: true })
    .filter((entry) => entry.isFile() && LEGAL_FILE.test(entry.name))
    .map((entry) => readFileSync(path.join(folderOf(name), entry.name), 'utf8').trim());
  return [`${'='.repeat(80)}\n${name} ${version} (${license})`, ...texts].join('\n\n');
}

/** Puts Keydojo's licence, and those of the packages that it bundles, in the built site. */
export function noticesPlugin(): Plugin {
  return {
    name: 'keydojo-notices',
    generateBundle() {
      const own = `This site is made with Keydojo, and with the packages listed after its licence.\n\n${readFileSync('LICENSE', 'utf8')}`;
      // Static hosts name no character set for a text file, and the mark tells the browser.
      const source = `\uFEFF${[own, ...bundledPackages().map(noticeOf)].join('\n\n')}\n`;
      this.emitFile({ type: 'asset', fileName: NOTICES, source });
    },
  };
}
