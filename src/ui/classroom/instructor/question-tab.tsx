import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import * as v from 'valibot';
import { histogram } from '../../../protocol/grid.ts';
import { InstructorRequest, type Question } from '../../../protocol/workshop.ts';
import { Refusal } from '../../common/refusal.ts';
import { t } from '../../preferences.ts';
import { onFields, useAction } from '../parts.tsx';
import type { Desk } from './desk.ts';

export function QuestionTab({ desk }: { readonly desk: Desk }): JSX.Element {
  const questions = desk.questions.value.toReversed();
  return (
    <div class="question-layout">
      <div class="stack">
        {questions.length === 0 && (
          <p class="muted">
            {t(
              'A question appears on every learner’s screen, and the answers gather here.',
              '질문은 모든 학습자의 화면에 나타나고, 답은 여기에 모입니다.',
            )}
          </p>
        )}
        {questions.map((question) => (
          <Histogram key={question.id} desk={desk} question={question} />
        ))}
      </div>
      <AskForm desk={desk} />
    </div>
  );
}

function requestOf(text: string, lines: string): InstructorRequest {
  const request = v.safeParse(InstructorRequest, {
    type: 'ask',
    text,
    options: lines.split('\n').filter((line) => line.trim()),
  });
  if (request.success) return request.output;
  throw new Refusal(
    'Write a question, and at most 10 options of up to 200 characters each.',
    '질문을 입력하세요. 선택지는 200자 이내로 10개까지 넣을 수 있습니다.',
  );
}

function AskForm({ desk }: { readonly desk: Desk }): JSX.Element {
  const form = useRef<HTMLFormElement>(null);
  const { busy, notice, run } = useAction();
  const ask = onFields((field) =>
    run(async () => {
      await desk.line.ask(requestOf(field('text'), field('options')));
      form.current?.reset();
    }),
  );
  return (
    <form ref={form} class="card" onSubmit={ask}>
      <h2>{t('Ask the room', '모두에게 질문')}</h2>
      <label class="labelled">
        {t('Your question', '질문 내용')}
        <input name="text" required maxLength={500} autocomplete="off" />
      </label>
      <label class="labelled">
        {t('Options, one a line. With none, they answer freely.', '선택지(한 줄에 하나). 비워 두면 주관식입니다.')}
        <textarea name="options" rows={4} />
      </label>
      {notice}
      <button type="submit" class="button primary" aria-disabled={busy}>
        {t('Ask', '질문하기')}
      </button>
    </form>
  );
}

function Histogram({ desk, question }: { readonly desk: Desk; readonly question: Question }): JSX.Element {
  const { notice, run } = useAction();
  const learners = desk.learners.value;
  const bars = histogram(question, learners);
  const answered = bars.reduce((sum, bar) => sum + bar.learners, 0);
  return (
    <section class="card">
      <h2>{question.text}</h2>
      <ol class="histogram">
        {bars.map(({ value, learners: count }) => (
          <li key={value}>
            <span>{value}</span>
            <b>{count}</b>
            <progress max={Math.max(answered, 1)} value={count} aria-hidden="true" />
          </li>
        ))}
      </ol>
      <div class="section-head">
        <span class="muted">
          {t(`${answered} of ${learners.length} answered`, `${learners.length}명 중 ${answered}명 응답`)}
        </span>
        {desk.room.value!.question?.id === question.id ? (
          <button
            type="button"
            class="button small"
            onClick={() => run(() => desk.line.ask({ type: 'closeQuestion' }))}
          >
            {t('Close the question', '질문 마감')}
          </button>
        ) : (
          <span class="muted">{t('Closed', '마감됨')}</span>
        )}
      </div>
      {notice}
    </section>
  );
}
