import type { Command } from '../../catalog/commands.ts';
import type { Bytes } from '../../resp/bytes.ts';
import type { AccessControl, DenialContext } from '../admission.ts';
import type { Call } from '../call.ts';
import type { Client } from '../client.ts';
import { dismiss } from '../clients/dismiss.ts';
import { CommandError } from '../errors.ts';
import { Broker, TOPIC_KINDS } from '../pubsub/broker.ts';
import type { Server } from '../server.ts';
import { DenialLog } from './denial-log.ts';
import { knownCommands } from './known-commands.ts';
import type { Objection } from './selector.ts';
import { User } from './user.ts';

const REVOKED =
  'ACLs rules changed between the moment the transaction was accumulated and the EXEC call. This command is no longer allowed for the following reason: no permission to';
const REVOKED_RIGHT = {
  command: 'execute the command or subcommand',
  key: 'touch the specified keys',
  channel: 'access one of the channels used as arguments',
};

/** An objection in full, naming the key or channel. */
export function explain(user: User, { reason, index }: Objection, command: Command, args: readonly Bytes[]): string {
  const action = reason === 'command' ? `run the '${command.name}'` : `access the '${args[index]}'`;
  return `User ${user.name} has no permissions to ${action} ${reason}`;
}

/** A server's users. Once it exists, every command is checked against them. */
export class Accounts implements AccessControl {
  readonly users = new Map<Bytes, User>();
  private readonly server: Server;

  constructor(server: Server) {
    this.server = server;
    const user = new User('default', server.settings, knownCommands(server));
    for (const rule of ['on', 'nopass', '~*', '&*', '+@all']) user.apply(rule);
    this.users.set(user.name, user);
    server.access = this;
  }

  get defaultUser(): User {
    return this.users.get('default')!;
  }

  /** Adds or replaces a user, and ends subscriptions that the new rules forbid. */
  save(user: User): void {
    const { server } = this;
    this.users.set(user.name, user);
    server.requiresLogin = !this.defaultUser.enabled || !this.defaultUser.needsNoPassword;
    for (const client of this.clientsOf(user.name)) if (!this.mayKeepListening(client, user)) dismiss(client);
  }

  remove(name: Bytes): boolean {
    for (const client of this.clientsOf(name)) {
      client.userName = 'default';
      client.authenticated = false;
      dismiss(client);
    }
    return this.users.delete(name);
  }

  /** `requirepass`. An empty password means none. */
  requirePassword(password: Bytes): void {
    const user = this.defaultUser;
    user.apply('resetpass');
    user.apply(password === '' ? 'nopass' : `>${password}`);
    this.save(user);
  }

  logIn({ client, args }: Call, username: Bytes, password: Bytes): void {
    if (!this.users.get(username)?.accepts(password)) {
      const context = client.transaction === undefined ? 'toplevel' : 'multi';
      this.server.feature(DenialLog).record(client, { reason: 'auth', context, object: args[0]!, username });
      throw new CommandError('WRONGPASS invalid username-password pair or user is disabled.');
    }
    client.userName = username;
    client.authenticated = true;
  }

  denial(client: Client, command: Command, args: readonly Bytes[], context: DenialContext): string | undefined {
    if (client.link === 'master') return undefined;
    const user = this.userOf(client);
    const objection = user.objection(command, args);
    if (objection === undefined) return undefined;
    const { reason, index } = objection;
    this.server.feature(DenialLog).record(this.connectionOf(client), {
      reason,
      context: context === 'exec' ? 'multi' : context,
      object: reason === 'command' ? command.name : args[index]!,
      username: user.name,
    });
    if (context === 'exec') return `${REVOKED} ${REVOKED_RIGHT[reason]}`;
    return reason === 'command' ? explain(user, objection, command, args) : `No permissions to access a ${reason}`;
  }

  allows(client: Client, command: Command, args: readonly Bytes[]): boolean {
    return this.userOf(client).objection(command, args) === undefined;
  }

  mayReadEveryKey(client: Client, command: Command, args: readonly Bytes[]): boolean {
    if (client.link === 'master') return true;
    return this.userOf(client).selectors.some((each) => each.readsEveryKey && !each.objection(command, args));
  }

  /** A script acts for the connection that runs it. */
  private connectionOf(client: Client): Client {
    return client.socket === undefined ? (this.server.caller ?? client) : client;
  }

  private userOf(client: Client): User {
    return this.users.get(this.connectionOf(client).userName)!;
  }

  private clientsOf(name: Bytes): Client[] {
    return [...this.server.clients.values()].filter(({ userName }) => userName === name);
  }

  private mayKeepListening(client: Client, { selectors }: User): boolean {
    return TOPIC_KINDS.every((kind) =>
      [...this.server.feature(Broker).topicsOf(client, kind)].every((name) =>
        selectors.some((selector) => selector.allowsChannel(name, kind === 'pattern')),
      ),
    );
  }
}
