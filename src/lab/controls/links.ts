import type { Localized } from '../../catalog/localized.ts';
import { parseDuration } from '../duration.ts';
import { type Party, partiesOf } from '../parties.ts';
import type { Run } from '../run.ts';
import { currentMasters } from '../topologies/masters.ts';
import { ControlError } from './control.ts';

const MAX_DELAY_MS = 60_000;

export const LINK_FAULTS = [':partition', ':delay', ':heal'] as const;
export type LinkFaultName = (typeof LINK_FAULTS)[number];

/** The links between parties of different sides. */
interface Split {
  readonly sides: readonly (readonly Party[])[];
  readonly text: string;
}

/** Checks the line, and gives what carries it out. That takes no simulated time, and gives the words for what was done. */
export function prepareLinkFault(run: Run, name: LinkFaultName, rest: string): () => Localized {
  if (name === ':partition') return partition(run, rest);
  return name === ':delay' ? delay(run, rest) : heal(run, rest);
}

export async function changeLinks(run: Run, name: LinkFaultName, rest: string): Promise<void> {
  run.current.note('info', prepareLinkFault(run, name, rest)());
  if (name === ':partition') run.history?.noteDeed('partition', undefined);
  await run.advanceTo(run.nowMs + 1);
}

function partition(run: Run, rest: string): () => Localized {
  const split = splitOf(run, rest, ':partition 7001 client1 | 7002 7003');
  return () => {
    for (const [a, b] of linksOf(split)) run.world.network.partition(a, b);
    return {
      en: `Nothing crosses ${split.text} until :heal.`,
      ko: `:heal 전까지 다음 경계를 넘는 통신이 끊깁니다: ${split.text}`,
    };
  };
}

function delay(run: Run, rest: string): () => Localized {
  const example = ':delay 7001 7002 200ms';
  const [, names = '', time = ''] = /^(?:(.*)\s)?(\S*)$/s.exec(rest)!;
  const delayMs = parseDuration(time);
  if (delayMs === undefined || delayMs > MAX_DELAY_MS) {
    throw new ControlError({
      en: `End the line with a delay of at most 60s, as in ${example}.`,
      ko: `${example}처럼 줄 끝에 60s 이하의 지연 시간을 적어 주세요.`,
    });
  }
  const split = splitOf(run, asLinks(names), example);
  return () => {
    for (const [a, b] of linksOf(split)) run.world.network.delay(a, b, delayMs * 1000);
    return {
      en: `What crosses ${split.text} takes ${delayMs} ms longer each way, until :heal.`,
      ko: `:heal 전까지 다음 경계를 넘는 통신이 편도 ${delayMs} ms씩 늦어집니다: ${split.text}`,
    };
  };
}

function heal(run: Run, rest: string): () => Localized {
  const { network } = run.world;
  const split = rest === '' ? undefined : splitOf(run, asLinks(rest), ':heal 7001 7002', partiesOf(run));
  return () => {
    const before = network.faults.length;
    if (split === undefined) network.heal();
    else for (const [a, b] of linksOf(split)) network.mend(a, b);
    const left = network.faults.length;
    if (left === before) return { en: 'No such link is cut or slow.', ko: '끊기거나 느려진 해당 링크가 없습니다.' };
    if (left === 0) return { en: 'Every link works again.', ko: '모든 링크가 복구되었습니다.' };
    return {
      en: `Healed. Links still cut or slow: ${left}.`,
      ko: `복구했습니다. 아직 끊기거나 느린 링크: ${left}개`,
    };
  };
}

/** Without a bar, several names mean the links among them. */
const asLinks = (names: string): string => (names.includes('|') ? names : wordsIn(names).join('|'));

const wordsIn = (text: string): string[] => text.split(/[\s,]+/).filter(Boolean);

/** A lone side faces all of `others` that it does not name: by default, the nodes. */
function splitOf(run: Run, text: string, example: string, others?: readonly Party[]): Split {
  const parties = partiesOf(run);
  const groups = text.split('|').map(wordsIn);
  const sides = groups.map((words) => [...new Set(words.flatMap((word) => partiesNamed(run, parties, word)))]);
  if (sides.length === 1) {
    sides.push((others ?? parties.slice(0, run.nodes.all.length)).filter((party) => !sides[0]!.includes(party)));
    groups.push(sides[1]!.map(({ name }) => name));
  }
  if (sides.some((side) => side.length === 0) || new Set(sides.flat()).size < sides.flat().length) {
    throw new ControlError({
      en: `Name who is on each side, and nobody on two, as in ${example}.`,
      ko: `${example}처럼 양쪽에 누가 있는지 겹치지 않게 적어 주세요.`,
    });
  }
  return { sides, text: groups.map((words) => words.join(' ')).join(' | ') };
}

function partiesNamed(run: Run, parties: readonly Party[], word: string): Party[] {
  const masters = word.toLowerCase() === 'master' ? currentMasters(run) : [];
  const wanted = masters.length === 1 ? String(masters[0]!.port) : word.toLowerCase();
  const named = parties.filter(({ name, group }) => name.toLowerCase() === wanted || group === wanted);
  if (named.length > 0) return named;
  const known = [...new Set(parties.flatMap(({ name, group }) => [name, group ?? name]))].join(', ');
  throw new ControlError({
    en: `Nothing here is called ${word}. There are: ${known}.`,
    ko: `없는 이름입니다: ${word}. 사용할 수 있는 이름: ${known}`,
  });
}

function linksOf({ sides }: Split): [string, string][] {
  return sides.flatMap((side, index) =>
    side.flatMap((near) =>
      sides.slice(index + 1).flatMap((far) => far.map(({ host }): [string, string] => [near.host, host])),
    ),
  );
}
