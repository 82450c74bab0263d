import type { Bytes } from '../../../resp/bytes.ts';
import { map, OK, type Reply, set } from '../../../resp/reply.ts';
import type { Call, Handlers } from '../../call.ts';
import { type Tracker, Tracking, type TrackingMode } from '../../clients/tracking.ts';
import { type CommandError, err, overLimit, syntaxError } from '../../errors.ts';
import { MAX_TRACKED_PREFIXES } from '../../limits.ts';
import { integerArgument } from '../../syntax/integers.ts';
import { switchArgument } from './own-client.ts';

const FLAGS = ['bcast', 'optin', 'optout', 'noloop'];

interface Request {
  redirect: number;
  readonly flags: Set<string>;
  readonly prefixes: Bytes[];
}

const trackerOf = ({ server, client }: Call): Tracker | undefined => server.feature(Tracking).trackers.get(client);

function readRequest(call: Call): Request {
  const request: Request = { redirect: 0, flags: new Set(), prefixes: [] };
  for (const options = call.options(3); options.remaining > 0; ) {
    const option = options.keyword();
    if (FLAGS.includes(option)) request.flags.add(option);
    else if (option === 'prefix') request.prefixes.push(options.value());
    else if (option === 'redirect') {
      const id = options.value();
      if (request.redirect !== 0) throw err('A client can only redirect to a single other client');
      request.redirect = integerArgument(id);
      if (!call.server.clients.has(request.redirect)) throw err('The client ID you want redirect to does not exist');
    } else throw syntaxError();
  }
  return request;
}

const cannotSwitch = (what: string): CommandError =>
  err(
    `You can't switch ${what} before disabling tracking for this client, and then re-enabling it with a different mode.`,
  );

function modeOf({ flags, prefixes }: Request, previous: TrackingMode | undefined): TrackingMode {
  const [bcast, optIn, optOut] = [flags.has('bcast'), flags.has('optin'), flags.has('optout')];
  if (!bcast && prefixes.length > 0) throw err('PREFIX option requires BCAST mode to be enabled');
  if (previous !== undefined && bcast !== (previous === 'bcast')) throw cannotSwitch('BCAST mode on/off');
  if (bcast && (optIn || optOut)) throw err('OPTIN and OPTOUT are not compatible with BCAST');
  if (optIn && optOut) throw err("You can't specify both OPTIN mode and OPTOUT mode");
  if ((optIn && previous === 'optout') || (optOut && previous === 'optin')) throw cannotSwitch('OPTIN/OPTOUT mode');
  if (bcast) return 'bcast';
  return optIn ? 'optin' : optOut ? 'optout' : 'default';
}

function refuseOverlap(prefix: Bytes, others: readonly Bytes[], whose: string): void {
  const other = others.find((each) => each.startsWith(prefix) || prefix.startsWith(each));
  if (other === undefined) return;
  throw err(
    `Prefix '${prefix}' overlaps with ${whose} prefix '${other}'. Prefixes for a single client must not overlap.`,
  );
}

function joinPrefixes(existing: readonly Bytes[], added: readonly Bytes[]): Bytes[] {
  if (existing.length + added.length > MAX_TRACKED_PREFIXES) {
    throw overLimit(`a client may track at most ${MAX_TRACKED_PREFIXES} prefixes`);
  }
  for (const [at, prefix] of added.entries()) {
    refuseOverlap(prefix, existing, 'an existing');
    refuseOverlap(prefix, added.slice(at + 1), 'another provided');
  }
  return [...new Set(existing.concat(added.length > 0 ? added : ['']))].sort();
}

function tracking(call: Call): Reply {
  const { server, client } = call;
  const request = readRequest(call);
  if (!switchArgument(call.arg(2))) {
    server.feature(Tracking).stop(client);
    return OK;
  }
  const previous = trackerOf(call);
  const mode = modeOf(request, previous?.mode);
  server.feature(Tracking).start(client, {
    mode,
    redirect: request.redirect,
    noLoop: request.flags.has('noloop'),
    prefixes: mode === 'bcast' ? joinPrefixes(previous?.prefixes ?? [], request.prefixes) : [],
    excepted: mode === previous?.mode && previous.excepted,
    redirectBroken: false,
  });
  return OK;
}

function caching(call: Call): Reply {
  const tracker = trackerOf(call);
  if (tracker === undefined) {
    throw err(
      'CLIENT CACHING can be called only when the client is in tracking mode with OPTIN or OPTOUT mode enabled',
    );
  }
  const [answer, mode] = switchArgument(call.arg(2), 'yes', 'no') ? ['YES', 'optin'] : ['NO', 'optout'];
  if (tracker.mode !== mode) {
    throw err(`CLIENT CACHING ${answer} is only valid when tracking is enabled in ${mode.toUpperCase()} mode.`);
  }
  tracker.excepted = true;
  return OK;
}

function flagsOf({ mode, excepted, noLoop, redirectBroken }: Tracker): string[] {
  const caching = mode === 'optin' ? 'caching-yes' : 'caching-no';
  const flags = [
    'on',
    mode !== 'default' && mode,
    excepted && caching,
    noLoop && 'noloop',
    redirectBroken && 'broken_redirect',
  ];
  return flags.filter((flag) => flag !== false);
}

function trackingInfo(call: Call): Reply {
  const tracker = trackerOf(call);
  const flags = set(tracker === undefined ? ['off'] : flagsOf(tracker));
  return map(['flags', flags, 'redirect', tracker?.redirect ?? -1, 'prefixes', tracker?.prefixes ?? []]);
}

export const trackingHandlers: Handlers = {
  'client|tracking': tracking,
  'client|caching': caching,
  'client|trackinginfo': trackingInfo,
  'client|getredir': (call) => trackerOf(call)?.redirect ?? -1,
};
