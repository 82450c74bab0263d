import './snippets.css';
import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { useLoaded } from '../common/loading.tsx';
import { Notice } from '../common/notice.tsx';
import { causeOf } from '../common/refusal.ts';
import { useCopy } from '../common/use-copy.ts';
import { say, t } from '../preferences.ts';
import type { LiveLab } from '../workbench/live-lab.ts';
import { snippetsOf, sourceFor } from './snippet.ts';

type Form = keyof ReturnType<typeof snippetsOf>;

function adviceOn(form: Form): string {
  if (form === 'HTML')
    return t('A page needs the script tag only once.', 'script 태그는 페이지마다 한 번만 넣으면 됩니다.');
  if (form === 'Markdown')
    return t(
      'The site also needs the script tag of the HTML form.',
      '사이트에 HTML 형식의 script 태그도 넣어야 합니다.',
    );
  return t('For sites that allow no scripts.', '스크립트를 허용하지 않는 사이트용입니다.');
}

export function Snippets({ lab }: { readonly lab: LiveLab }): JSX.Element {
  const field = useRef<HTMLTextAreaElement>(null);
  const [form, setForm] = useState<Form>('HTML');
  const { value: snippets, error } = useLoaded(async () => snippetsOf(await sourceFor(lab), location.href), []);
  const [copied, copy] = useCopy(field, snippets?.[form]);
  if (error) return <Notice tone="problem">{say(causeOf(error))}</Notice>;
  if (!snippets) return <p role="status">{t('Writing the transcript…', '실행 기록을 만드는 중…')}</p>;
  return (
    <div class="snippets">
      <p class="muted">
        {t(
          'The snippet holds every line since the last reset. Your readers can run and edit them.',
          '마지막 초기화 이후에 입력한 모든 줄이 담깁니다. 독자는 이 명령을 고치고 실행할 수 있습니다.',
        )}
      </p>
      <div class="actions">
        {(Object.keys(snippets) as Form[]).map((each) => (
          <button
            key={each}
            type="button"
            class="button small quiet"
            aria-pressed={each === form}
            onClick={() => setForm(each)}
          >
            {each === 'link' ? t('Link', '링크') : each}
          </button>
        ))}
      </div>
      <textarea ref={field} readOnly rows={10} value={snippets[form]} aria-label={t('Snippet', '코드 조각')} />
      <div class="actions">
        <p class="muted">{adviceOn(form)}</p>
        <a class="button quiet" href={snippets.link} target="_blank" rel="noreferrer">
          {t('Preview', '미리 보기')}
        </a>
        <button type="button" class="button primary" aria-live="polite" onClick={copy}>
          {copied ? t('Copied', '복사됨') : t('Copy', '복사')}
        </button>
      </div>
    </div>
  );
}
