import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { t } from '../preferences.ts';
import type { EditorProps } from './props.ts';

/** A text field, for where Monaco does not work. An unseen copy behind it carries the line numbers and the mark. */
export function PlainEditor({ file, label, solution }: EditorProps): JSX.Element {
  const text = file.text.value;
  const mark = file.mark.value;
  const lines = text.split('\n');
  const own = new Set(lines.map((line) => line.trim()));
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    element.current!.querySelector('[data-mark]')?.scrollIntoView({ block: 'nearest' });
  }, [mark?.line]);
  return (
    <>
      <div ref={element} class="plain-scroll">
        <div class="plain-editor">
          <ol class="numbered" aria-hidden="true">
            {lines.map((line, at) => (
              <li key={at} data-mark={at + 1 === mark?.line ? mark.tone : undefined}>
                {line || ' '}
              </li>
            ))}
          </ol>
          <textarea
            aria-label={label}
            value={text}
            autocapitalize="off"
            autocomplete="off"
            autocorrect="off"
            spellcheck={false}
            onInput={({ currentTarget }) => file.edit(currentTarget.value)}
          />
        </div>
      </div>
      {solution !== undefined && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
        <section class="plain-scroll plain-solution" tabIndex={0} aria-label={t('One solution', '풀이 예')}>
          <h3>{t('One solution. Green lines are not in yours.', '풀이 예. 초록색 줄은 내 코드에 없는 줄입니다.')}</h3>
          <ol class="numbered">
            {solution.split('\n').map((line, at) => (
              <li key={at} data-mark={own.has(line.trim()) ? undefined : 'new'}>
                {line || ' '}
              </li>
            ))}
          </ol>
        </section>
      )}
    </>
  );
}
