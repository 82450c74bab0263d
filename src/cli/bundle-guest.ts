// Bundles the sandbox's guest program with unmodified ioredis, and the stand-ins for the Node modules that it imports.
import { writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build, type Plugin } from 'esbuild';

const sandbox = (file: string): string => fileURLToPath(new URL(`../sandbox/${file}`, import.meta.url));

const STAND_INS: Readonly<Record<string, string>> = {
  crypto: 'crypto',
  net: 'net',
  stream: 'stream',
  dns: 'trivial',
  tls: 'trivial',
  util: 'trivial',
  assert: 'trivial',
};

/** Too small for a file each. */
const INLINE: Readonly<Record<string, string>> = {
  debug: 'exports.default = () => () => {};',
  'node:diagnostics_channel': 'module.exports = undefined;',
  buffer: "module.exports = { ...require('buffer/index.js'), constants: { MAX_STRING_LENGTH: 2 ** 29 } };",
};

const standIns: Plugin = {
  name: 'stand-ins',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^[a-z_:]+$/ }, ({ path }) => {
      if (path in INLINE) return { path, namespace: 'inline' };
      return path in STAND_INS ? { path: sandbox(`guest/node/${STAND_INS[path]}.ts`) } : undefined;
    });
    onLoad({ filter: /./, namespace: 'inline' }, ({ path }) => ({ contents: INLINE[path], resolveDir: sandbox('') }));
  },
};

const { outputFiles } = await build({
  entryPoints: [sandbox('guest/main.ts')],
  bundle: true,
  format: 'iife',
  target: 'es2022',
  // ioredis names errors after their classes.
  minifyWhitespace: true,
  minifySyntax: true,
  plugins: [standIns],
  write: false,
});
writeFileSync(
  sandbox('guest-script.generated.js'),
  `export const GUEST_SCRIPT = ${JSON.stringify(outputFiles[0]!.text)};\n`,
);
