import type { Command } from '../../catalog/commands.ts';
import type { Bytes } from '../../resp/bytes.ts';
import { CommandError } from '../errors.ts';
import type { ScriptFacts, Server } from '../server.ts';
import { Libraries } from './libraries.ts';
import type { Script } from './script.ts';
import { readHeader, ScriptCache } from './script-cache.ts';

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

  declaresNoWrites(command: Command, args: readonly Bytes[]): boolean {
    return this.flagsOf(command.name, args[1] ?? '')?.has('no-writes') ?? false;
  }

  private flagsOf(commandName: string, subject: Bytes): Script['flags'] {
    if (commandName === 'fcall') return this.libraries.find(subject)?.script.flags;
    if (commandName === 'evalsha') return this.cache.find(subject)?.flags;
    try {
      return commandName === 'eval' ? readHeader(subject).flags : undefined;
    } catch (error) {
      if (error instanceof CommandError) return undefined;
      throw error;
    }
  }
}
