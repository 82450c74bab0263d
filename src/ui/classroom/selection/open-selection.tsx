import type { JSX } from 'preact';
import { useLoaded } from '../../common/loading.tsx';
import { Notice } from '../../common/notice.tsx';
import { causeOf, Refusal } from '../../common/refusal.ts';
import { Title } from '../../common/title.tsx';
import { say, t } from '../../preferences.ts';
import { pinRoute } from '../../route.ts';
import { type Site, useSite } from '../../site.ts';
import { enrol } from '../enrol.ts';
import { readRecord } from '../records.ts';
import { decodeSelection } from './link.ts';

/** Gives the lessons that the course does not have. */
async function takeUp(site: Site, payload: string): Promise<string[]> {
  const { lessons, unknown } = decodeSelection(
    payload,
    site.lessons.map(({ id }) => id),
  );
  const current = readRecord(site.course.id, 'enrolment');
  if (current?.kind === 'room' && !current.ended)
    throw new Refusal(
      'You are in a room. Leave it, and open this link again.',
      '방에 참가 중입니다. 방에서 나간 뒤 이 링크를 다시 여세요.',
    );
  await enrol(site, { version: 1, kind: 'selection', lessons });
  if (unknown.length === 0) pinRoute('#/class');
  return unknown;
}

export function OpenSelection({ payload }: { readonly payload: string }): JSX.Element | null {
  const site = useSite();
  const { value: unknown = [], error } = useLoaded(() => takeUp(site, payload), []);
  if (!error && unknown.length === 0) return null;
  const list = unknown.join(', ').slice(0, 300);
  return (
    <div class="page narrow">
      <Title text={t('Lessons chosen for you', '강사가 고른 레슨')} />
      {error ? (
        <Notice tone="problem">{say(causeOf(error))}</Notice>
      ) : (
        <Notice tone="warning">
          <p>
            {t(
              `This course has no lesson ${list}. The link may have been cut short.`,
              `이 코스에 없는 레슨이 있습니다: ${list}. 링크가 중간에 잘렸을 수 있습니다.`,
            )}
          </p>
          <a class="button" href="#/class">
            {t('Go on with the others', '나머지 레슨 보기')}
          </a>
        </Notice>
      )}
    </div>
  );
}
