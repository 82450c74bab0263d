import type { Bytes } from '../../resp/bytes.ts';
import { isArray, isError, plainReply, type Reply } from '../../resp/reply.ts';
import { Configuration, findSetting } from '../config/configuration.ts';
import { Connection } from './connection.ts';
import { HELLO_CHANNEL, hearHello, helloOf } from './hello.ts';
import { DataNode, type Watched } from './nodes.ts';
import { takeReport } from './reports.ts';

const MAX_PENDING_COMMANDS = 100;
/** For replicas that a failover may soon need, or that have lost their master. */
const URGENT_INFO_PERIOD_MS = 1000;
const SIGN_OF_LIFE = /^(PONG|LOADING|MASTERDOWN)/;

/** Connects to the node if need be, and sends it whichever of `INFO`, `PING` and the hello is due. */
export function keepInTouch(node: Watched): void {
  const { contact, group } = node;
  const { nowMs, periods } = group.sentinel;
  if (!contact.connected && nowMs - contact.dialledMs >= periods['ping-period']) dial(node);
  if (!contact.connected || contact.pendingCount >= MAX_PENDING_COMMANDS * contact.users) return;
  if (node instanceof DataNode && nowMs - node.reportedMs > infoPeriodMs(node)) askForReport(node);
  const pingPeriodMs = Math.min(periods['ping-period'], group.options['down-after-milliseconds']);
  if (nowMs - contact.answeredMs > pingPeriodMs && nowMs - contact.pingedMs > pingPeriodMs / 2) ping(node);
  if (nowMs - node.greetedMs > periods['publish-period']) greet(node);
}

function infoPeriodMs({ kind, group, linkDownMs }: DataNode): number {
  const urgent = group.agreedDownMs !== undefined || group.failover !== undefined || linkDownMs !== 0;
  return kind === 'slave' && urgent ? URGENT_INFO_PERIOD_MS : group.sentinel.periods['info-period'];
}

function dial(node: Watched): void {
  const { contact, group } = node;
  const { sentinel } = group;
  if (node.address.port === 0) return;
  contact.dialledMs = sentinel.nowMs;
  if (!contact.commands?.open) {
    contact.commands = connect(node, 'cmd');
    ping(node);
  }
  if (!contact.listensForHellos || contact.hellos?.open) return;
  contact.hellos = connect(node, 'pubsub');
  contact.hellos.send(node.spell(['SUBSCRIBE', HELLO_CHANNEL]));
  contact.hellos.onMessage = (message) => {
    const hello = isArray(message) ? message[2] : undefined;
    if (typeof hello === 'string') hearHello(sentinel, hello);
  };
}

function connect(node: Watched, use: string): Connection {
  const { server, id } = node.group.sentinel;
  const connection = new Connection(server, node.address);
  const [user, password] = loginFor(node);
  if (password !== '') connection.send(node.spell(user === '' ? ['AUTH', password] : ['AUTH', user, password]));
  connection.send(node.spell(['CLIENT', 'SETNAME', `sentinel-${id.slice(0, 8)}-${use}`]));
  return connection;
}

/** With no login of their own, Sentinels are taken to share one password. */
function loginFor({ kind, group: { options, sentinel } }: Watched): [user: Bytes, password: Bytes] {
  const { settings, server } = sentinel;
  if (kind !== 'sentinel') return [options['auth-user'], options['auth-pass']];
  if (settings['sentinel-pass'] !== '') return [settings['sentinel-user'], settings['sentinel-pass']];
  return ['', server.feature(Configuration).read(findSetting('requirepass')!)];
}

function ping(node: Watched): void {
  const { contact, group } = node;
  contact.pingedMs = group.sentinel.nowMs;
  contact.owedSinceMs ??= contact.pingedMs;
  node.send('heartbeat', ['PING'], (reply) => takePong(node, reply));
}

function takePong(node: Watched, reply: Reply): void {
  const { contact, group } = node;
  const text = String(plainReply(reply));
  contact.answeredMs = group.sentinel.nowMs;
  if (SIGN_OF_LIFE.test(text)) {
    contact.answeredWellMs = contact.answeredMs;
    contact.owedSinceMs = undefined;
    if (node === group.master && text === 'PONG') group.master.rebootedMs = undefined;
  } else if (text.startsWith('BUSY') && node.down && !node.scriptKillSent) {
    node.scriptKillSent = true;
    node.send('order', ['SCRIPT', 'KILL']);
  }
}

function askForReport(node: DataNode): void {
  node.send('heartbeat', ['INFO'], (reply) => {
    if (typeof reply === 'string') takeReport(node, reply);
  });
}

function greet(node: Watched): void {
  node.send('heartbeat', ['PUBLISH', HELLO_CHANNEL, helloOf(node.group)], (reply) => {
    if (!isError(reply)) node.greetedMs = node.group.sentinel.nowMs;
  });
}
