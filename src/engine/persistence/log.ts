import { processId } from '../diagnostics/identity.ts';
import { REDIS_VERSION, type Server } from '../server.ts';

const MAX_TEXT_BYTES = 1023;
const MONTHS = 'Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec'.split(' ');

/** The server's log, in its host's journal. Times are UTC. */
export class ServerLog {
  readonly pid: number;
  private readonly server: Server;
  private children = 0;

  /** A server that started with no files had no need of this code, so its first lines are written now. */
  constructor(server: Server) {
    this.server = server;
    this.pid = processId(server);
    if (server.startsFromDisk) return;
    this.announceStart();
    this.write('M', '*', 'Server initialized', server.startedMs);
    this.write('M', '*', 'Ready to accept connections tcp', server.startedMs);
  }

  announceStart(): void {
    const { startedMs, configFile, port } = this.server;
    const write = (role: string, mark: string, text: string): void => this.write(role, mark, text, startedMs);
    const launcher = this.role === 'X' ? 'X' : 'C';
    write(launcher, '*', 'oO0OoO0OoO0Oo Redis is starting oO0OoO0OoO0Oo');
    write(
      launcher,
      '*',
      `Redis version=${REDIS_VERSION}, bits=64, commit=00000000, modified=0, pid=${this.pid}, just started`,
    );
    if (configFile !== undefined) write(launcher, '*', 'Configuration loaded');
    else {
      const advice = 'In order to specify a config file use redis-server /path/to/redis.conf';
      write(launcher, '#', `Warning: no config file specified, using the default config. ${advice}`);
    }
    const mode = this.server.mode?.name ?? (this.server.settings['cluster-enabled'] ? 'cluster' : 'standalone');
    write(this.role, '*', `Running mode=${mode}, port=${port}.`);
  }

  warnBeforeStart(text: string): void {
    this.write('C', '#', text, this.server.startedMs);
  }

  nextChildPid(): number {
    return this.pid + ++this.children;
  }

  notice(text: string, pid = this.pid): void {
    this.write(pid === this.pid ? this.role : 'C', '*', text, this.server.nowMs, pid);
  }

  warn(text: string, pid = this.pid): void {
    this.write(pid === this.pid ? this.role : 'C', '#', text, this.server.nowMs, pid);
  }

  private get role(): string {
    const { mode, settings } = this.server;
    if (mode?.name === 'sentinel') return 'X';
    return settings.replicaof === '' ? 'M' : 'S';
  }

  private write(role: string, mark: string, text: string, atMs: number, pid = this.pid): void {
    const { settings, process } = this.server;
    if (settings.loglevel === 'nothing' || (settings.loglevel === 'warning' && mark !== '#')) return;
    const [year, month, day, time] = new Date(atMs).toISOString().split(/[-TZ]/);
    process.disk.log(
      `${pid}:${role} ${day} ${MONTHS[Number(month) - 1]} ${year} ${time} ${mark} ${text.slice(0, MAX_TEXT_BYTES)}`,
    );
  }
}
