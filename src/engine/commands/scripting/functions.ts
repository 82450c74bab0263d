import { asciiLower } from '../../../catalog/commands.ts';
import type { Bytes } from '../../../resp/bytes.ts';
import { map, OK, type Reply, set, status } from '../../../resp/reply.ts';
import type { Call, Handlers } from '../../call.ts';
import { err, excerpt, subcommandError } from '../../errors.ts';
import type { Libraries, Library } from '../../scripting/libraries.ts';
import { dumpLibraries, readLibraries } from '../../scripting/library-dump.ts';
import { Scripting } from '../../scripting/scripting.ts';
import { SCRIPT_FLAGS } from '../../scripting/shebang.ts';
import { StuckScript } from '../../scripting/stuck-script.ts';
import { compileGlob } from '../../syntax/glob.ts';
import { countLazyFlush, hasValidFlushMode, keysAndArguments, kill } from './common.ts';

const librariesOf = (call: Call): Libraries => call.server.feature(Scripting).libraries;

/** Libraries are part of the data, though no key holds them. */
function changed(call: Call, reply: Reply): Reply {
  call.server.stats.writes++;
  call.server.saving.count(1);
  return reply;
}

function callFunction(call: Call): Reply {
  const callable = librariesOf(call).find(call.arg(1));
  if (callable === undefined) throw err('Function not found');
  const [keys, args] = keysAndArguments(call, 'Bad number of keys provided');
  return librariesOf(call).run(call, callable, keys, args);
}

function load(call: Call): Reply {
  const options = call.args.slice(2, -1);
  const unknown = options.find((option) => asciiLower(option) !== 'replace');
  if (unknown !== undefined) throw err(`Unknown option given: ${excerpt(unknown)}`);
  const [library] = librariesOf(call).install(call, call.args.slice(-1), options.length > 0 ? 'replace' : 'append');
  return changed(call, library!.name);
}

function remove(call: Call): Reply {
  const library = librariesOf(call).byName.get(call.arg(2));
  if (library === undefined) throw err('Library not found');
  librariesOf(call).remove(call, library);
  return changed(call, OK);
}

function flush(call: Call): Reply {
  if (call.args.length > 3) throw subcommandError(call.args);
  if (!hasValidFlushMode(call)) throw err('FUNCTION FLUSH only supports SYNC|ASYNC option');
  // Redis counts the Lua engine too.
  countLazyFlush(call, librariesOf(call).functionCount + 1);
  librariesOf(call).flush();
  return changed(call, OK);
}

function restore(call: Call): Reply {
  if (call.args.length > 4) throw subcommandError(call.args);
  const policy = asciiLower(call.args[3] ?? 'append');
  if (policy !== 'append' && policy !== 'replace' && policy !== 'flush') {
    throw err('Wrong restore policy given, value should be either FLUSH, APPEND or REPLACE.');
  }
  librariesOf(call).install(call, readLibraries(call.arg(2), call.server.budget), policy);
  return changed(call, OK);
}

function list(call: Call): Reply {
  const options = call.options(2);
  let withCode = false;
  let pattern: Bytes | undefined;
  while (options.remaining > 0) {
    if (!withCode && options.accept('withcode')) withCode = true;
    else if (pattern === undefined && options.accept('libraryname')) {
      if (options.remaining === 0) throw err('library name argument was not given');
      pattern = options.value();
    } else throw err(`Unknown argument ${excerpt(options.value())}`);
  }
  const matches = compileGlob(pattern ?? '*', { ignoreCase: true });
  const libraries = [...librariesOf(call).byName.values()];
  call.work += libraries.length;
  return libraries.filter(({ name }) => matches(name)).map((library) => describe(library, withCode));
}

function describe({ name, functions, source }: Library, withCode: boolean): Reply {
  const described = functions.map(({ name, description, flags }) => {
    const flagNames = SCRIPT_FLAGS.filter((flag) => flags.has(flag)).map(status);
    return map(['name', name, 'description', description ?? null, 'flags', set(flagNames)]);
  });
  const code = withCode ? ['library_code', source] : [];
  return map(['library_name', name, 'engine', 'LUA', 'functions', described, ...code]);
}

function stats({ server }: Call): Reply {
  const stuck = server.busyScript;
  const { libraryCount, functionCount } = server.feature(Scripting);
  let running: Reply = null;
  if (stuck instanceof StuckScript) {
    const { script, call } = stuck.run;
    if (script.kind !== 'FUNCTION') throw stuck.busyError();
    running = map(['name', script.name, 'command', call.args, 'duration_ms', server.nowMs - stuck.startedMs]);
  }
  const counts = map(['libraries_count', libraryCount, 'functions_count', functionCount]);
  return map(['running_script', running, 'engines', map(['LUA', counts])]);
}

export const functionHandlers: Handlers = {
  fcall: callFunction,
  fcall_ro: callFunction,
  'function|load': load,
  'function|delete': remove,
  'function|flush': flush,
  'function|dump': (call) => dumpLibraries(librariesOf(call).byName.values(), call.server.settings),
  'function|restore': restore,
  'function|list': list,
  'function|stats': stats,
  'function|kill': (call) => kill(call, 'FUNCTION'),
};
