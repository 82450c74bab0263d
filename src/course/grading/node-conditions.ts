import type { ChronicleEvent } from '../../lab/chronicle.ts';
import type { Deed } from '../../lab/history.ts';
import type { Localized } from '../../lab/language.ts';
import type { LabNode } from '../../lab/nodes.ts';
import type { Run } from '../../lab/run.ts';
import { selectNodes } from '../../lab/topologies/selectors.ts';
import { readInfo, readSetting } from '../../lab/views/facts.ts';
import { probeNode, type Reading } from '../../lab/views/probe.ts';
import {
  LAB_FACTS,
  type LabFactName,
  NODE_FACTS,
  type NodeFactName,
  readLabFact,
  readNodeFact,
} from '../../lab/views/topology-facts.ts';
import type { NodeEventCondition, NodeEventPattern, NodeReadCondition, StoryCondition } from '../exercise.ts';
import { examineTimes } from './event-words.ts';
import { type Finding, inBoth, joined } from './verdict.ts';

const DEED_WORDS: Readonly<Record<Deed, Localized>> = {
  kill: { en: 'a node killed or shut down by you', ko: '노드를 직접 종료' },
  restart: { en: 'a node restarted by you', ko: '노드를 직접 재시작' },
  freeze: { en: 'a node frozen by you', ko: '노드를 직접 멈춤' },
  partition: { en: 'a partition made by you', ko: '네트워크를 직접 분리' },
  failover: { en: 'a failover by hand', ko: '수동 페일오버' },
};

/** What a condition finds on each node that it asks, and how to name that. Asking nobody finds an error. */
export async function readNodes(run: Run, condition: NodeReadCondition): Promise<[label: Localized, Reading][]> {
  if ('fact' in condition && Object.hasOwn(LAB_FACTS, condition.fact)) {
    const name = condition.fact as LabFactName;
    return [[LAB_FACTS[name].label, readLabFact(run, name)]];
  }
  const { on = 'master' } = condition;
  const { en, ko } = labelOf(condition);
  const readings: [Localized, Reading][] = [];
  for (const node of selectNodes(run, on)) {
    // The port of a group's member may be the very thing that is asked.
    const where =
      on === String(node.port) || ('fact' in condition && condition.fact === 'port') ? on : `${on} (${node.port})`;
    const label = run.hasTopology ? { en: `${where}: ${en}`, ko: `${where}: ${ko}` } : { en, ko };
    readings.push([label, await read(run, node, condition)]);
  }
  if (readings.length > 0) return readings;
  return [
    [
      { en: `${on}: ${en}`, ko: `${on}: ${ko}` },
      { value: 'no such node', error: true },
    ],
  ];
}

function labelOf(condition: NodeReadCondition): Localized {
  if ('fact' in condition) return NODE_FACTS[condition.fact as NodeFactName].label;
  if ('run' in condition) return inBoth(condition.run);
  return inBoth('setting' in condition ? `CONFIG GET ${condition.setting}` : `INFO ${condition.info}`);
}

function read(run: Run, node: LabNode, condition: NodeReadCondition): Reading | Promise<Reading> {
  if ('fact' in condition) return readNodeFact(run, node, condition.fact as NodeFactName);
  if ('run' in condition) return probeNode(node, condition.run);
  return 'setting' in condition ? readSetting(node, condition.setting) : readInfo(node, condition.info);
}

export function examineStory(run: Run, condition: StoryCondition): Finding {
  if ('nodeEvent' in condition) return examineCount(run, condition);
  if ('inOrder' in condition) return examineOrder(run, condition.inOrder);
  const { did, on } = condition;
  const holds = run.history!.deeds.some(({ deed, port }) => deed === did && (on === undefined || port === on));
  const expected = joined([DEED_WORDS[did], ...(on === undefined ? [] : [inBoth(String(on))])], inBoth(': '));
  return { holds, expected, found: holds ? expected : { en: 'none', ko: '없음' } };
}

const eventsOf = ({ chronicle }: Run): ChronicleEvent[] => chronicle.since(chronicle.setupCount);

function matcher({ nodeEvent, on, about, text }: NodeEventPattern): (event: ChronicleEvent) => boolean {
  return (event) =>
    nodeEvent.includes(event.kind) &&
    (on === undefined || event.port === on) &&
    (about === undefined || event.aboutPort === about) &&
    (text === undefined || event.text.includes(text));
}

function describePattern({ nodeEvent, on, about, text }: NodeEventPattern): Localized {
  const name = text ?? nodeEvent.join('/');
  return {
    en: `${name}${on === undefined ? '' : ` on ${on}`}${about === undefined ? '' : ` about ${about}`}`,
    ko: `${on === undefined ? '' : `${on}에서 `}${about === undefined ? '' : `${about}에 대한 `}${name}`,
  };
}

function examineCount(run: Run, condition: NodeEventCondition): Finding {
  const count = eventsOf(run).filter(matcher(condition)).length;
  const phrase = (times: Localized): Localized => joined([describePattern(condition), times], inBoth(': '));
  return examineTimes(count, condition, phrase);
}

function examineOrder(run: Run, patterns: readonly NodeEventPattern[]): Finding {
  const matchers = patterns.map(matcher);
  let met = 0;
  for (const event of eventsOf(run)) if (matchers[met]?.(event)) met++;
  const chain = (count: number): Localized => joined(patterns.slice(0, count).map(describePattern), inBoth(' → '));
  return {
    holds: met === patterns.length,
    expected: chain(patterns.length),
    found: met === 0 ? { en: 'none', ko: '없음' } : chain(met),
  };
}
