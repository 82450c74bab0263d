import { Refusal } from '../../common/refusal.ts';

const VERSION = 1;

/** What follows `#/selection/` and `#/regrade/`: `1.expiry,lists`. */
export const encodeSelection = (lessons: readonly string[]): string => `${VERSION}.${lessons.join(',')}`;

/** Throws a `Refusal` unless some of the lessons are among those `known`. */
export function decodeSelection(payload: string, known: readonly string[]): { lessons: string[]; unknown: string[] } {
  // Mail and chat programs may escape the commas, or take in the full stop of a sentence.
  const [, version, list] = /^(\d+)\.([\w,-]+)\.?$/.exec(payload.replace(/%2C/gi, ',').toLowerCase()) ?? [];
  const stated = Number(version ?? /^\d+(?=\.)/.exec(payload)?.[0]);
  if (stated > VERSION) {
    throw new Refusal(
      `This link comes from a newer Keydojo (format ${stated}; this one reads ${VERSION}).`,
      `더 새로운 Keydojo에서 만든 링크입니다(링크 형식 ${stated}, 지원하는 형식 ${VERSION}).`,
    );
  }
  if (list === undefined || stated !== VERSION)
    throw new Refusal('This link is damaged. Ask for it again.', '링크가 손상되었습니다. 다시 받아 주세요.');
  const ids = [...new Set(list.split(',').filter(Boolean))];
  const lessons = ids.filter((id) => known.includes(id));
  if (lessons.length === 0)
    throw new Refusal('This course has none of the link’s lessons.', '링크의 레슨이 이 코스에 하나도 없습니다.');
  return { lessons, unknown: ids.filter((id) => !known.includes(id)) };
}
