import type { LabNode } from '../nodes.ts';
import type { Run } from '../run.ts';
import { ControlError } from './control.ts';

export function noSuchNode({ nodes: { all } }: Run): ControlError {
  const ports = all.map(({ port }) => port).join(', ');
  if (all.length === 1) {
    return new ControlError({
      en: `Give the port of a Redis server. This lab has one, on ${ports}.`,
      ko: `Redis 서버의 포트를 적어 주세요. 이 실습의 서버는 ${ports} 하나입니다.`,
    });
  }
  return new ControlError({ en: `Give the port of a node: ${ports}.`, ko: `노드의 포트를 적어 주세요: ${ports}` });
}

/** The node on that port, or those in that zone. */
export function nodesNamed({ nodes }: Run, word: string): LabNode[] {
  return nodes.all.filter(({ port, zone }) => word === String(port) || word.toLowerCase() === zone);
}

/** The node whose port leads `rest`, or else the current terminal's, and what remains of the line. */
export function takeNode(run: Run, rest: string): [node: LabNode, rest: string] {
  const [, word, more = ''] = /^([1-9]\d{3,4})(?:\s+(.*))?$/s.exec(rest) ?? [];
  const node = run.nodes.at(Number(word));
  if (node !== undefined) return [node, more];
  // A log keeps a thousand lines, so a larger number is no count.
  if (run.hasTopology && Number(word) > 1000) throw noSuchNode(run);
  return [run.node, rest];
}
