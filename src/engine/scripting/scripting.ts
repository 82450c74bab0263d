import type { Command } from '../../catalog/commands.ts';
import type { Bytes } from '../../resp/bytes.ts';
import type { ScriptFacts, Server } from '../server.ts';
import { Libraries } from './libraries.ts';
import { ScriptCache } from './script-cache.ts';

/** All the Lua code that one server holds. */
export class Scripting implements ScriptFacts {
  readonly cache: ScriptCache;
  readonly libraries: Libraries;

  constructor(server: Server) {
    this.cache = new ScriptCache(server);
    this.libraries = new Libraries(server);
    server.scripts = this;
  }

  get scriptCount(): number {
    return this.cache.size;
  }

  get functionCount(): number {
    return this.libraries.functionCount;
  }

  get libraryCount(): number {
    return this.libraries.byName.size;
  }

  get librarySources(): Bytes[] {
    return Array.from(this.libraries.byName.values(), ({ source }) => source);
  }

  get scriptHeapBytes(): number {
    return this.cache.interpreter.heapBytes;
  }

  get functionHeapBytes(): number {
    return this.libraries.interpreter.heapBytes;
  }

  declaresNoWrites(command: Command, name: Bytes): boolean {
    const script = command.name === 'fcall' ? this.libraries.find(name)?.script : this.cache.find(name);
    return script?.flags?.has('no-writes') ?? false;
  }
}
