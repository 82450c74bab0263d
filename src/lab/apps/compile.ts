// The course layer sees the sandbox only through the lab. This part of it loads no WebAssembly.
export { compileApplication, compileModule } from '../../sandbox/compile.ts';
export { CodeError } from '../../sandbox/failure.ts';
