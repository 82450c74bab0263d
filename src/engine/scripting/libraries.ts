import { asciiLower } from '../../catalog/commands.ts';
import type { Bytes } from '../../resp/bytes.ts';
import type { Reply } from '../../resp/reply.ts';
import type { Call } from '../call.ts';
import { err } from '../errors.ts';
import type { Server } from '../server.ts';
import { LOAD_TICKS } from './fuel.ts';
import { Interpreter, OutOfFuel } from './interpreter.ts';
import { type LibraryFunction, LibraryLoader, NAME_RULE, type Registration, VALID_NAME } from './library-loader.ts';
import type { Sandbox } from './sandbox.ts';
import { splitShebang } from './shebang.ts';

export interface Library {
  readonly name: Bytes;
  readonly source: Bytes;
  readonly body: Bytes;
  readonly functions: readonly LibraryFunction[];
}

export interface Callable {
  readonly library: Library;
  readonly script: LibraryFunction;
}

/** What to do about the libraries that are already there. */
export type Policy = 'append' | 'replace' | 'flush';

/** What one sandbox holds. After a sandbox is lost, each library's code runs again when it is next called. */
interface Residents {
  readonly loader: LibraryLoader;
  readonly libraries: Map<Library, ReadonlyMap<Bytes, Registration>>;
}

/** The function libraries of one server. */
export class Libraries {
  readonly byName = new Map<Bytes, Library>();
  readonly interpreter: Interpreter;
  private readonly server: Server;
  /** By lower-case name. */
  private readonly callables = new Map<Bytes, Callable>();
  private readonly residents = new WeakMap<Sandbox, Residents>();

  constructor(server: Server) {
    this.server = server;
    this.interpreter = new Interpreter(server, 'FUNCTION');
  }

  get functionCount(): number {
    return this.callables.size;
  }

  find(functionName: Bytes): Callable | undefined {
    return this.callables.get(asciiLower(functionName));
  }

  /** Adds all of the libraries, or throws and changes nothing. */
  install(call: Call, sources: readonly Bytes[], policy: Policy): Library[] {
    const added = new Map<Bytes, Library>();
    const evaluated: Library[] = [];
    try {
      for (const source of sources) {
        const { name, body } = readHeader(source);
        if (added.has(name)) throw err(`Library '${name}' already exists`);
        if (policy === 'append' && this.byName.has(name)) {
          throw err(`Library ${call.command.name === 'function|load' ? `'${name}'` : name} already exists`);
        }
        this.server.budget.check(source.length);
        const library = this.evaluate(call, { name, source, body });
        evaluated.push(library);
        if (library.functions.length === 0) throw err('No functions registered');
        added.set(name, library);
      }
      const replaced =
        policy === 'flush' ? [...this.byName.values()] : evaluated.flatMap(({ name }) => this.byName.get(name) ?? []);
      this.checkClashes(evaluated, new Set(replaced));
      for (const library of replaced) this.remove(call, library);
    } catch (error) {
      for (const library of evaluated) this.unload(call, library);
      throw error;
    }
    for (const library of evaluated) this.link(library);
    return evaluated;
  }

  remove(call: Call, library: Library): void {
    this.unlink(library);
    this.unload(call, library);
  }

  flush(): void {
    for (const library of this.byName.values()) this.unlink(library);
    this.interpreter.reset();
  }

  run(call: Call, { library, script }: Callable, keys: readonly Bytes[], args: readonly Bytes[]): Reply {
    return this.interpreter.execute(call, script, (sandbox) => {
      const { loader, libraries } = this.residentsOf(sandbox);
      if (!libraries.has(library)) libraries.set(library, loader.load(library.body));
      const callback = libraries.get(library)!.get(script.name)?.callback;
      return sandbox.lua.call(callback, { reply: keys, protocol: 2 }, { reply: args, protocol: 2 });
    });
  }

  private evaluate(call: Call, code: Omit<Library, 'functions'>): Library {
    try {
      return this.interpreter.use(call, LOAD_TICKS, (sandbox) => {
        const { loader, libraries } = this.residentsOf(sandbox);
        const registered = loader.load(code.body);
        // The callbacks stay behind, so that a library does not hold on to a lost sandbox.
        const library = { ...code, functions: [...registered.values()].map(({ callback: _, ...script }) => script) };
        libraries.set(library, registered);
        return library;
      });
    } catch (error) {
      throw error instanceof OutOfFuel ? err('Error registering functions: ERR FUNCTION LOAD timeout') : error;
    }
  }

  private checkClashes(added: readonly Library[], replaced: ReadonlySet<Library>): void {
    const owners = new Map<Bytes, Library>();
    for (const library of added) {
      for (const { name } of library.functions) {
        const owner = owners.get(asciiLower(name)) ?? this.find(name)?.library ?? library;
        if (owner !== library && !replaced.has(owner)) throw err(`Function ${name} already exists`);
        owners.set(asciiLower(name), library);
      }
    }
  }

  private unload(call: Call, library: Library): void {
    this.interpreter.use(call, LOAD_TICKS, (sandbox) => {
      const { libraries } = this.residentsOf(sandbox);
      for (const { callback } of libraries.get(library)?.values() ?? []) sandbox.lua.release(callback);
      libraries.delete(library);
    });
  }

  private residentsOf(sandbox: Sandbox): Residents {
    const residents = this.residents.get(sandbox) ?? { loader: new LibraryLoader(sandbox), libraries: new Map() };
    this.residents.set(sandbox, residents);
    return residents;
  }

  private link(library: Library): void {
    this.byName.set(library.name, library);
    for (const script of library.functions) this.callables.set(asciiLower(script.name), { library, script });
    this.server.budget.usedBytes += library.source.length;
  }

  private unlink(library: Library): void {
    this.byName.delete(library.name);
    for (const { name } of library.functions) this.callables.delete(asciiLower(name));
    this.server.budget.usedBytes -= library.source.length;
  }
}

function readHeader(source: Bytes): Pick<Library, 'name' | 'body'> {
  if (!source.startsWith('#!')) throw err('Missing library metadata');
  const shebang = splitShebang(source);
  if (shebang?.words === undefined) throw err('Invalid library metadata');
  let name: Bytes | undefined;
  for (const option of shebang.words.slice(1)) {
    if (!/^name=/i.test(option)) throw err(`Invalid metadata value given: ${option}`);
    if (name !== undefined) throw err('Invalid metadata value, name argument was given multiple times');
    name = option.slice('name='.length);
  }
  if (name === undefined) throw err('Library name was not given');
  if (!VALID_NAME.test(name)) throw err(NAME_RULE);
  const engine = shebang.words[0]!.slice('#!'.length);
  if (asciiLower(engine) !== 'lua') throw err(`Engine '${engine}' not found`);
  return { name, body: shebang.body };
}
