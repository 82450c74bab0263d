import { abridges } from '../../../src/course/abridged.ts';
import type { Scenario } from '../../../src/lab/scenario.ts';
import { RealLab } from './real-lab.ts';
import { NO_CONNECTION } from './real-terminal.ts';
import type { Cue, Script } from './script.ts';

const PATIENCE_MS = 150_000;
const CATCH_UP_MS = 10_000;
const LOG_LINES = 20;

/** Their replies are full of ids, offsets and times, so only a transcript's own excerpt of one is compared. */
const DESCRIBES_A_NODE =
  /^(redis-cli( -\w( \d+)?)* )?(info|role|hello|client (list|info|id)|cluster (nodes|info|slots|shards|myid|replicas)|sentinel (masters?|replicas|slaves|sentinels|myid)|redis-cli --cluster)\b/i;
const IN_ANY_ORDER = /\b(keys|smembers|getkeysinslot) /i;
const BROKEN_CONNECTION = /^(Could not connect|Error: ).*$/gm;

const evened = (text: string) =>
  text
    .replace(BROKEN_CONNECTION, NO_CONNECTION)
    .split('\n')
    .map((line) => line.trimEnd())
    .filter(Boolean)
    .join('\n');

/** The lab makes up the output of its controls, but for a node's log. */
export const showsRedis = (line = '') => !line.startsWith(':') || line.startsWith(':log');

/** Takes as long over each line as the lab did, and gives what differs. `outcome`: the state at the end counts too. */
export function replayOnRealNodes(scenario: Scenario, script: Script, outcome: boolean): Promise<string[]> {
  return RealLab.with(scenario, async (lab) => {
    const { stage } = lab.nodes;
    const differences: string[] = [];
    for (const cue of script.cues) {
      if (cue.line !== undefined) await lab.enter(cue.line, cue.client, cue);
      const dueMs = stage.nowMs + cue.tookMs;
      const real = await outputOf(lab, cue);
      if (real !== undefined && !agrees(cue, evened(real)))
        differences.push(`${cue.line}\n  lesson: ${cue.written ?? cue.printed}\n  Redis:  ${real.slice(0, 3000)}`);
      await stage.sleep(Math.max(dueMs - stage.nowMs, 0));
    }
    return outcome ? [...differences, ...(await compareOutcome(lab, script))] : differences;
  });
}

async function outputOf(lab: RealLab, { line = '', client, printed, written }: Cue) {
  const terminal = lab.terminal(client);
  if (line.startsWith(':log') && written !== undefined) {
    const numbers = line.match(/\d+/g)?.map(Number) ?? [];
    const log = lab.nodes.stage.log(numbers.find((each) => each > 7000) ?? terminal.port);
    const last = log.slice(-(numbers.find((each) => each < 7000) ?? LOG_LINES));
    return last.map(({ level, text }) => `${level} ${text}`).join('\n');
  }
  if (printed === '' && !line.startsWith('redis-cli')) return undefined;
  const silence = new Promise<string>((resolve) => setTimeout(resolve, PATIENCE_MS, '(no reply)').unref());
  return Promise.race([terminal.read(), silence]);
}

function agrees({ line = '', written, printed }: Cue, real: string) {
  if (written !== undefined) return abridges(evened(written), real);
  const items = (text: string) =>
    text
      .replace(/^ *\d+\) /gm, '')
      .split('\n')
      .sort()
      .join('\n');
  if (!DESCRIBES_A_NODE.test(line) && IN_ANY_ORDER.test(line)) return items(evened(printed)) === items(real);
  if (!DESCRIBES_A_NODE.test(line)) return evened(printed) === real;
  const failed = (text: string) => /^(\(error\)|\[ERR\]|Error: )/m.test(text);
  return failed(evened(printed)) === failed(real);
}

/** Which replica wins is chance, so nodes are compared as a group. */
async function compareOutcome({ nodes }: RealLab, { keyCounts, masterCount }: Script) {
  const { stage, silent } = nodes;
  const unharmed = nodes.having('master', 'replica', 'spare').filter(({ port }) => !silent.has(port));
  const describe = (masters: number, counts: unknown[]) => `${masters} masters, keys ${counts.sort().join(' ')}`;
  const expected = describe(masterCount, [...keyCounts]);
  let real = '';
  const matches = async () => {
    const roles: unknown[] = [];
    const counts: unknown[] = [];
    for (const { port } of unharmed) {
      const count = await stage.ask(port, 'DBSIZE');
      // It was told to shut down.
      if (count === undefined) continue;
      counts.push(count);
      roles.push((await stage.info(port)).role);
    }
    real = describe(roles.filter((role) => role === 'master').length, counts);
    return real === expected;
  };
  return stage.until('the nodes end as in the lab', matches, CATCH_UP_MS).then(
    () => [],
    () => [`in the end\n  lesson: ${expected}\n  Redis:  ${real}`],
  );
}
