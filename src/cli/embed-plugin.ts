import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';
import type { Plugin } from 'vite';

const source = (name: string): string => fileURLToPath(new URL(`../embed/${name}`, import.meta.url));

/** With no imports or exports, the one file is both a classic script and a module. */
function bundleScript(): string {
  const entryPoints = [source('main.ts')];
  return buildSync({ entryPoints, bundle: true, minify: true, format: 'iife', target: 'es2022', write: false })
    .outputFiles[0]!.text;
}

/** Puts `embed.js` and its types in the built site, and serves the script while developing. */
export function embedPlugin(): Plugin {
  return {
    name: 'keydojo-embed',
    generateBundle() {
      this.emitFile({ type: 'asset', fileName: 'embed.js', source: bundleScript() });
      this.emitFile({ type: 'asset', fileName: 'embed.d.ts', source: readFileSync(source('api.d.ts')) });
    },
    configureServer(server) {
      server.middlewares.use('/embed.js', (_, response) => {
        response.setHeader('Content-Type', 'text/javascript').end(bundleScript());
      });
    },
  };
}
