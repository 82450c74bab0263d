import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Question } from '../../../protocol/workshop.ts';
import { announce } from '../../common/announcer.tsx';
import { t } from '../../preferences.ts';
import { onFields } from '../parts.tsx';
import type { Room } from './room.tsx';

/** There the options would push the lesson out of sight, so they wait for a tap. */
const SMALL_SCREEN = '(width < 36rem), (height < 32rem)';

/** Not a dialog: it must not take the keyboard from someone in the middle of a line. */
export function RoomQuestion({ room, question }: { readonly room: Room; readonly question: Question }): JSX.Element {
  const { id, text, options } = question;
  const unsent = room.unsent('answer');
  const given = unsent?.question === id ? unsent.answer : room.you.value?.answers[id];
  const [open, setOpen] = useState(given === undefined && !matchMedia(SMALL_SCREEN).matches);
  useEffect(() => {
    if (given === undefined) announce(`${t('The instructor asks:', '강사의 질문:')} ${text}`);
  }, []);
  const answer = (value: string): void => {
    if (value.trim() === '') return;
    room.post({ type: 'answer', question: id, answer: value });
    announce(`${t('Your answer:', '내 답:')} ${value}`);
    setOpen(false);
  };
  const due = !open && given === undefined;
  return (
    <section
      class="room-question"
      data-open={open}
      data-due={due}
      aria-label={t('The instructor’s question', '강사의 질문')}
    >
      <p>
        <span class="eyebrow">{t('Question', '질문')}</span> <strong>{text}</strong>
      </p>
      {!open && given !== undefined && (
        <span class="muted">
          {t('Your answer:', '내 답:')} {given}
        </span>
      )}
      <button
        type="button"
        class={`button small ${due ? 'primary' : 'quiet'}`}
        aria-expanded={open}
        onClick={() => setOpen(!open)}
      >
        {open ? t('Later', '나중에') : due ? t('Answer', '답하기') : t('Change', '바꾸기')}
      </button>
      {open && options.length > 0 && (
        <div class="room-options">
          {options.map((option) => (
            <button
              key={option}
              type="button"
              class="button"
              aria-pressed={option === given}
              onClick={() => answer(option)}
            >
              {option}
            </button>
          ))}
        </div>
      )}
      {open && options.length === 0 && (
        <form class="field-row" onSubmit={onFields((field) => answer(field('answer')))}>
          <input
            name="answer"
            required
            maxLength={200}
            autocomplete="off"
            defaultValue={given}
            aria-label={t('Your answer', '내 답')}
          />
          <button type="submit" class="button primary">
            {t('Send', '보내기')}
          </button>
        </form>
      )}
    </section>
  );
}
