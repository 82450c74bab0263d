import type { Localized } from '../catalog/localized.ts';
import type { LabNode } from './nodes.ts';
import { firstPortOf } from './topology.ts';

/** A sentence with the node as its subject. `ko` starts with a particle that suits a word ending in a vowel. */
export function sentenceAbout({ port }: LabNode, en: string, ko: string): Localized {
  if (port === firstPortOf('standalone')) return { en: `The Redis server ${en}`, ko: `Redis 서버${ko}` };
  return { en: `Node ${port} ${en}`, ko: `${port} 노드${ko}` };
}
