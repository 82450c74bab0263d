import type { Source } from '../../protocol/embed.ts';
import { Refusal } from '../common/refusal.ts';

const VERSION = 1;

/** The address of a sandbox by itself, for an iframe or a link. All of it is after the `#`, so no server sees it. */
export function linkTo({ attributes, texts }: Source, base: string): string {
  const fields = new URLSearchParams({ v: String(VERSION), ...attributes, commands: texts.join('\n') });
  return new URL(`embed.html#${fields}`, base).href;
}

/** Throws a `Refusal` unless the version is known. */
export function readLink(hash: string): Source {
  const { v: version = '', commands, ...attributes } = Object.fromEntries(new URLSearchParams(hash.slice(1)));
  if (Number(version) > VERSION)
    throw new Refusal('The link comes from a newer Keydojo.', '더 새로운 Keydojo에서 만든 링크입니다.');
  if (version !== String(VERSION)) {
    throw new Refusal(
      'The link names no example. It should end like embed.html#v=1&commands=PING.',
      '링크에 예제가 없습니다. embed.html#v=1&commands=PING 형식이어야 합니다.',
    );
  }
  return { attributes, texts: commands === undefined ? [] : [commands] };
}
