import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';
import type { Plugin } from 'vite';
import { fileList } from '../course/authoring/offline-files.ts';
import { FILE_LISTS } from '../course/file-list.ts';

/** A classic script, since not every browser runs a module as a service worker. */
function bundleWorker(): string {
  const entryPoints = [fileURLToPath(new URL('../ui/offline/service-worker.ts', import.meta.url))];
  return buildSync({ entryPoints, bundle: true, minify: true, format: 'iife', target: 'es2023', write: false })
    .outputFiles[0]!.text;
}

/** Puts the service worker, and the list of the app's files, in the built site. */
export function offlinePlugin(): Plugin {
  return {
    name: 'keydojo-offline',
    generateBundle: {
      // Vite's own hooks still rewrite chunks, and drop those that hold only styles.
      order: 'post',
      handler(_, bundle) {
        const assets = Object.values(bundle).filter(({ fileName }) => /^assets\/.*(?<!\.map)$/.test(fileName));
        const entry = assets.find((file) => file.type === 'chunk' && file.isEntry && file.name === 'index')!;
        const source = fileList(
          entry.fileName,
          assets.map((file) => [file.fileName, file.type === 'chunk' ? file.code : file.source]),
        );
        this.emitFile({ type: 'asset', fileName: FILE_LISTS.app, source });
        this.emitFile({ type: 'asset', fileName: 'service-worker.js', source: bundleWorker() });
      },
    },
  };
}
