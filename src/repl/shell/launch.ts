import type { Localized } from '../../catalog/localized.ts';
import type { Bytes } from '../../resp/bytes.ts';
import { startAnalysis } from '../analysis/analysis.ts';
import { Client, type Settings } from '../client.ts';
import { startClusterTool } from '../cluster/tool.ts';
import type { Job, JobContext } from '../job.ts';
import { namesMode } from '../line.ts';
import { MESSAGES } from '../messages.ts';
import { note } from '../present.ts';
import { notSimulated, readCommandLine } from './options.ts';

/**
 * Does what a shell would do with `redis-cli` and these arguments, beside the terminal's `own` client.
 * With nothing to run, the new redis-cli takes the terminal over through `reopen`.
 */
export function launch(
  line: string,
  words: readonly Bytes[],
  own: Client,
  context: JobContext,
  reopen: (settings: Settings) => void,
): Job | undefined {
  const commandLine = readCommandLine(words, own.port);
  if (!('settings' in commandLine)) return refuse(commandLine, context);
  const { settings, connects, rest } = commandLine;
  const [first] = rest;
  if (first === undefined) {
    reopen(settings);
    return undefined;
  }
  if (!first.startsWith('-')) return oneOff(line, rest, settings, context);
  if (rest.includes('--cluster')) return startClusterTool(rest, settings.credentials, context);
  if (!namesMode(rest)) return refuse(notSimulated(first), context);
  return connects ? analyseElsewhere(rest, settings, context) : analyse(rest, own, context);
}

function refuse(reason: Localized, { listener }: JobContext): undefined {
  listener.output(note('problem', reason));
  return undefined;
}

/** A second client, which goes away once it has nothing to wait for. */
function guest(settings: Settings, context: JobContext): Client {
  const client = new Client({ ...settings, oneOff: true }, context, () => {
    if (client.state !== 'ready') return;
    client.close();
    context.done();
  });
  return client;
}

function oneOff(line: string, args: readonly Bytes[], settings: Settings, context: JobContext): Job {
  const client = guest(settings, context);
  client.start(line, args, 1);
  return {
    // It has no prompt, so a subscription takes no further commands.
    get state() {
      return client.state === 'waiting' ? 'waiting' : 'monitoring';
    },
    working: false,
    stop: () => client.close(),
  };
}

function analyseElsewhere(flags: readonly Bytes[], settings: Settings, context: JobContext): Job | undefined {
  const client = guest(settings, context);
  const done = (): void => {
    client.close();
    context.done();
  };
  if (analyse(flags, client, { ...context, done }) !== undefined)
    return { state: 'waiting', working: true, stop: () => client.close() };
  client.close();
  return undefined;
}

function analyse(flags: readonly Bytes[], client: Client, context: JobContext): Job | undefined {
  if (!client.ensureOpen()) return undefined;
  const { connection } = client;
  if (connection.inTransaction || connection.subscribed) return refuse(MESSAGES.connectionInUse, context);
  const done = (): void => {
    client.borrower = undefined;
    context.done();
  };
  client.borrower = startAnalysis(flags, { ...context, connection, done });
  if (client.borrower === undefined) return undefined;
  return {
    get state() {
      return client.state;
    },
    working: true,
    // The mode ends with the connection, which the session replaces.
    stop: () => {},
  };
}
