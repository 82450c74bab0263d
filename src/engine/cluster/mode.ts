import type { Command } from '../../catalog/commands.ts';
import type { Bytes } from '../../resp/bytes.ts';
import { slotOf } from '../../resp/slots.ts';
import type { Call, Handler } from '../call.ts';
import type { Client } from '../client.ts';
import { CommandError, err } from '../errors.ts';
import type { ClusterFacts } from '../node-facts.ts';
import type { ClusterMode } from '../roles.ts';
import { clusterHandler } from './commands/index.ts';
import type { ClusterNode } from './node.ts';
import { type Detour, detourOf, errorText, type Request, requestOf, requestOfClient } from './routing.ts';

/** Where a server's commands meet the cluster. */
export class Routed implements ClusterMode {
  readonly name = 'cluster';
  private readonly node: ClusterNode;
  /** The scripts that must keep to one slot, with that slot once a key has fixed it. */
  private readonly scriptSlots = new WeakMap<Call, number | undefined>();

  constructor(node: ClusterNode) {
    this.node = node;
  }

  get facts(): ClusterFacts {
    return this.node.facts;
  }

  admit(client: Client, command: Command, args: readonly Bytes[]): void {
    this.route(client, requestOfClient(client, command, args));
  }

  /** A script with no `#!` line has no flags, and may use any slot of this node. */
  admitScript(call: Call, flags: ReadonlySet<string> | undefined): void {
    if (flags === undefined) return;
    const request = requestOf(call.command, call.args);
    if (!flags.has('no-writes')) this.route(call.client, { ...request, writes: true });
    if (flags.has('no-cluster')) throw err("Can not run script on cluster, 'no-cluster' flag is set.");
    const [key] = request.keys;
    if (!flags.has('allow-cross-slot-keys')) this.scriptSlots.set(call, key === undefined ? undefined : slotOf(key));
  }

  admitInScript(call: Call, command: Command, args: readonly Bytes[]): void {
    if (!isRouted(call.client)) return;
    const request = requestOf(command, args);
    const detour = detourOf(this.node, call.client, request);
    if (detour !== undefined) throw err(scriptError(detour, command));
    const [key] = request.keys;
    if (key === undefined || !this.scriptSlots.has(call)) return;
    const slot = slotOf(key);
    if (slot !== (this.scriptSlots.get(call) ?? slot)) {
      throw err('Script attempted to access keys that do not hash to the same slot');
    }
    this.scriptSlots.set(call, slot);
  }

  handlerFor(command: Command, standalone: Handler): Handler {
    return clusterHandler(this.node, command, standalone);
  }

  private route(client: Client, request: Request): void {
    const detour = isRouted(client) ? detourOf(this.node, client, request) : undefined;
    if (detour !== undefined) throw new CommandError(errorText(this.node, detour));
  }
}

/** What a master sends, or the append-only file holds, was routed when it first ran. */
const isRouted = ({ socket, link }: Client): boolean => socket !== undefined && link !== 'master';

function scriptError(detour: Detour, { name }: Command): string {
  switch (detour) {
    case 'unserved':
      return 'Script attempted to access a slot not served';
    case 'down':
      return 'Script attempted to execute a command while the cluster is down';
    case 'readsOnly':
      return 'Script attempted to execute a write command while the cluster is down and readonly';
    case 'crossSlot':
      return `Command '${name}' in script attempted to access keys that don't hash to the same slot`;
    case 'split':
      return `Unable to execute command '${name}' in script because undeclared keys were accessed during rehashing of the slot`;
    default:
      return 'Script attempted to access a non local key in a cluster node';
  }
}
