import { CodeError, compileModule } from '../../lab/apps/compile.ts';
import type { Report } from './problems.ts';

/** What an import compiles to. Imports of types leave nothing behind. */
const REQUIRE = /\brequire\((['"])(.+?)\1\)/g;

/** A spec as one module, with the course files that it imports written into it. */
export function linkSpec(
  specFile: string,
  specSource: string,
  courseFile: (path: string) => string | undefined,
  report: Report,
): string {
  const link = (file: string, source: string, importers: readonly string[]): string => {
    const code = compile(file, source, report);
    return code.replace(REQUIRE, (_call, _quote, name: string, offset: number) => {
      const refuse = (reason: string): string => {
        report({ file, line: code.slice(0, offset).split('\n').length }, `cannot import "${name}": ${reason}`);
        return '{}';
      };
      if (!/^\.\.?\/.*\.ts$/.test(name))
        return refuse('write "import type" for types, or import a .ts file by its relative path');
      const target = resolve(file, name);
      const imported = courseFile(target);
      if (imported === undefined) return refuse('the course has no such file');
      const chain = [...importers, file];
      if (chain.includes(target)) return refuse('the imports form a circle');
      return `((exports) => {${link(target, imported, chain)}\nreturn exports;})({})`;
    });
  };
  return link(specFile, specSource, []);
}

function compile(file: string, source: string, report: Report): string {
  try {
    return compileModule(source);
  } catch (error) {
    if (!(error instanceof CodeError)) throw error;
    report({ file, line: error.failure.line ?? 1 }, error.message);
    return '';
  }
}

function resolve(importer: string, relativePath: string): string {
  const parts = importer.split('/').slice(0, -1);
  for (const part of relativePath.split('/')) {
    if (part === '..' && parts.length > 0 && parts.at(-1) !== '..') parts.pop();
    else if (part !== '.') parts.push(part);
  }
  return parts.join('/');
}
