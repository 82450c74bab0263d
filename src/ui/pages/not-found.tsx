import type { JSX } from 'preact';
import { Title } from '../common/title.tsx';
import { t } from '../preferences.ts';

export function NotFound(): JSX.Element {
  return (
    <div class="page narrow">
      <p class="nil" aria-hidden="true">
        (nil)
      </p>
      <Title text={t('There is no such page', '없는 페이지입니다')} />
      <p class="lead">
        {t(
          'The address may be mistyped, or the lesson may have moved.',
          '주소가 잘못되었거나 레슨이 옮겨졌을 수 있습니다.',
        )}
      </p>
      <a class="button primary" href="#/">
        {t('See the course', '코스 보기')}
      </a>
    </div>
  );
}
