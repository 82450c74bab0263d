import './drill.css';
import { useComputed } from '@preact/signals';
import type { JSX } from 'preact';
import type { TerminalExercise } from '../../course/exercise.ts';
import type { Verdict } from '../../course/grading/verdict.ts';
import { Icon } from '../common/icon.tsx';
import { Phrase, Prose } from '../common/prose.tsx';
import type { AnswerProps } from '../lesson/exercise-kinds.ts';
import { TerminalAnswer } from '../lesson/terminal-answer.tsx';
import { t } from '../preferences.ts';
import { Timeline } from './timeline.tsx';

/** A terminal exercise in which the cause must be named too. */
export function DrillAnswer(props: AnswerProps<TerminalExercise>): JSX.Element {
  const { attempt } = props;
  const { variation } = attempt;
  return (
    <>
      <TerminalAnswer {...props} above={(explained) => <Causes {...props} explained={explained} />} />
      {attempt.verdict.value?.passed && <Timeline lab={attempt.lab} />}
      {variation && variation.count > 1 && (
        <p class="variation">
          <span class="muted">
            {t(`Variation ${variation.number} of ${variation.count}`, `변형 ${variation.number}/${variation.count}`)}
          </span>
          <button type="button" class="button small" onClick={variation.next}>
            <Icon name="reset" />
            {t('Try another variation', '다른 변형에 도전')}
          </button>
        </p>
      )}
    </>
  );
}

function Causes(
  props: AnswerProps<TerminalExercise> & { readonly explained: Verdict | undefined },
): JSX.Element | null {
  const { attempt, exercise, text, explained } = props;
  const answer = useComputed(() => attempt.lab.status.value?.answer).value;
  const solved = attempt.verdict.value?.passed === true;
  const { answers = [] } = exercise.scenario;
  if (answers.length === 0) return null;
  return (
    <fieldset class="options">
      <legend>{t('What is the cause?', '원인은 무엇입니까?')}</legend>
      {answers.map((id) => {
        const wrong = explained?.wrongOptions.includes(id) ?? false;
        return (
          <div key={id} class="option" data-option={id} data-wrong={wrong} data-right={solved && id === answer}>
            <label title={`:answer ${id}`}>
              <input
                type="radio"
                name="cause"
                checked={id === answer}
                onChange={() => attempt.lab.enter(`:answer ${id}`)}
              />
              <Phrase html={text.options[id]} />
            </label>
            {(wrong || solved) && text.reasons[id] && (
              <div class="reason">
                <Prose html={text.reasons[id]} />
              </div>
            )}
          </div>
        );
      })}
    </fieldset>
  );
}
