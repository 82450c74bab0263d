import { splitControl } from '../../../src/lab/controls/control.ts';
import { parseDuration } from '../../../src/lab/duration.ts';
import type { Scenario } from '../../../src/lab/scenario.ts';
import { compileWord } from '../../../src/lab/template.ts';
import { firstKeyOf } from '../../../src/lab/topologies/masters.ts';
import { Random } from '../../../src/world/random.ts';
import { words } from '../../support/peer.ts';
import { RealStage } from '../real-stage.ts';
import { FIRST_PORT } from '../stage.ts';
import { RealNodes } from './real-nodes.ts';
import { RealTerminal } from './real-terminal.ts';

/** What a line needs to know of the lab in which it was typed. */
export interface Context {
  readonly masterPort: number;
  readonly answers: readonly string[];
}

const FAULTS = [':kill', ':restart', ':freeze', ':thaw'];
/** For the setup's last writes to reach the replicas. */
const SETTLE_MS = 300;

/** Takes a lab's lines, and does to real nodes what they say. */
export class RealLab {
  readonly nodes: RealNodes;
  private readonly scenario: Scenario;
  private readonly terminals = new Map<number, RealTerminal>();

  private constructor(stage: RealStage, scenario: Scenario) {
    this.nodes = new RealNodes(stage, scenario);
    this.scenario = scenario;
  }

  /** Lends it once the setup has run. */
  static with<T>(scenario: Scenario, use: (lab: RealLab) => Promise<T>) {
    return RealStage.with(async (stage) => {
      const lab = new RealLab(stage, scenario);
      await lab.nodes.form();
      let client = 1;
      for (const line of scenario.setup) {
        const [name, rest] = splitControl(line);
        if (name === ':client') client = Number(rest);
        else if (name === ':wait') await stage.sleep(parseDuration(rest)!);
        else await lab.enter(line, client, { masterPort: FIRST_PORT, answers: [] });
        await lab.terminal(client).read();
      }
      await stage.sleep(SETTLE_MS);
      return use(lab);
    });
  }

  terminal(client: number) {
    if (!this.terminals.has(client))
      this.terminals.set(client, new RealTerminal(this.nodes, FIRST_PORT, this.scenario.followRedirects ?? false));
    return this.terminals.get(client)!;
  }

  /** Passing time is the caller's job. */
  async enter(line: string, client: number, { masterPort, answers }: Context) {
    const terminal = this.terminal(client);
    if (!line.trimStart().startsWith(':')) return terminal.type(line, answers);
    const [name, rest] = splitControl(line);
    const [first = '', second] = rest.split(/\s+/);
    const master = async () => (await this.nodes.masterBySentinel()) ?? masterPort;
    const named = first === 'master' ? await master() : /^\d{4}$/.test(first) ? Number(first) : undefined;
    const port = named ?? terminal.port;
    if (name === ':connect') terminal.connect(port);
    else if (name === ':cancel') terminal.hangUp();
    else if (name === ':bulk') await this.bulk(rest, terminal.port);
    else if (name === ':add')
      await this.nodes.add(first === 'replica' || first === 'sentinel' ? first : 'spare', second, await master());
    else if (name === ':conf' && rest.includes('"'))
      this.nodes.editConf(port, JSON.parse(rest.slice(rest.indexOf('"'))));
    else if (FAULTS.includes(name))
      for (const victim of this.nodes.zones.get(first) ?? [port])
        await this.disturb(name, victim, parseDuration(second ?? first));
  }

  private async disturb(fault: string, port: number, forMs: number | undefined) {
    const { stage, silent } = this.nodes;
    if (fault === ':thaw') {
      stage.thaw(port);
      silent.delete(port);
      return;
    }
    silent.add(port);
    if (fault === ':kill') return stage.kill(port);
    if (fault === ':freeze') {
      stage.freeze(port);
      if (forMs !== undefined) setTimeout(() => this.disturb(':thaw', port, undefined), forMs).unref();
      return;
    }
    await this.nodes.restart(port);
    for (const terminal of this.terminals.values()) if (terminal.port === port) terminal.hangUp();
  }

  private async bulk(rest: string, port: number) {
    const [times, ...template] = words(rest);
    const random = new Random(this.scenario.seed, template.join(' '));
    const fillers = template.map((word) => compileWord(word, random));
    const writer = new RealTerminal(this.nodes, port, true);
    for (let n = 1; n <= Number(times!.replace(/[,_]/g, '')); n++) {
      const args = fillers.map((fill) => fill(n));
      // An importing node would answer MIGRATE itself, so a read leads the way to the key.
      if (args[0]!.toLowerCase() === 'migrate') await writer.send(['EXISTS', firstKeyOf(args)!]);
      await writer.send(args);
    }
    writer.hangUp();
  }
}
