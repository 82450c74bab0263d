const sources = import.meta.glob<string>(
  ['../../../node_modules/ioredis/built/**/*.d.ts', '../../sandbox/db.d.ts', './typings/node.d.ts'],
  { query: '?raw', import: 'default', eager: true, exhaustive: true },
);

/** What a learner's module can import or take for granted, laid out as a project on a disk. */
export const TYPINGS = Object.entries(sources).map(([path, content]) => ({
  filePath: `file:///${path.replace(/^[./]+/, '').replace('ioredis/built/', 'ioredis/')}`,
  content,
}));

/** As in lessons/tsconfig.json. The numbers are TypeScript's for ESNext and for Node's way of finding modules. */
export const COMPILER_OPTIONS = {
  target: 99,
  module: 99,
  moduleResolution: 2,
  lib: ['lib.es2023.d.ts'],
  strict: true,
  esModuleInterop: true,
  skipLibCheck: true,
  moduleDetection: 3,
  noEmit: true,
};
