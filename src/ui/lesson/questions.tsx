import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { OptionQuestion, PredictQuestion, Question } from '../../course/exercise.ts';
import { liveInputs } from '../../lab/log.ts';
import { announce } from '../common/announcer.tsx';
import { Icon } from '../common/icon.tsx';
import { useLoaded } from '../common/loading.tsx';
import { Phrase, Prose, spokenText } from '../common/prose.tsx';
import { t } from '../preferences.ts';
import { Difference, spokenFailure } from './checks.tsx';
import type { AnswerProps } from './exercise-kinds.ts';
import { useReveal } from './reveal.ts';
import { Lines } from './terminal-answer.tsx';

/** The answer as text, saved as it changes. A change takes the last verdict away. */
function useAnswer({ attempt }: AnswerProps<Question>): [string, (answer: string) => void] {
  const [answer, setAnswer] = useState(attempt.work.draft.answer);
  const change = (next: string): void => {
    setAnswer(next);
    attempt.verdict.value = undefined;
    void attempt.work.save({ answer: next });
  };
  return [answer, change];
}

interface FormProps extends AnswerProps<Question> {
  readonly answer: string;
  readonly children: ComponentChildren;
  solutionView(solution: string): JSX.Element;
}

function QuestionForm(props: FormProps): JSX.Element {
  const { attempt, exercise, text, answer, showSolution } = props;
  const verdict = attempt.verdict.value;
  const { value: solution } = useLoaded(
    async () => (showSolution ? attempt.ask((grader) => grader.call('solveQuestion', exercise)) : undefined),
    [showSolution],
  );
  const feedback = useReveal<HTMLDivElement>(verdict?.passed === false);
  const solutionBox = useReveal<HTMLDivElement>(solution);
  const blank = answer.trim() === '';
  const submit = async (event: Event): Promise<void> => {
    event.preventDefault();
    if (blank) return;
    const result = await attempt.ask((grader) => grader.call('gradeQuestion', exercise, answer));
    if (result === undefined) return;
    if (result.passed) await attempt.pass(answer);
    attempt.gradedText = answer;
    attempt.verdict.value = result;
    const reasons = result.wrongOptions.map((id) => spokenText(text.reasons[id]));
    announce(
      result.passed
        ? t('Passed. That is right.', '통과했습니다. 정답입니다.')
        : [spokenFailure(result), ...reasons].join(' '),
    );
  };
  return (
    <form onSubmit={submit}>
      {props.children}
      <div ref={feedback}>
        {verdict && (
          <div class="verdict" data-passed={verdict.passed}>
            <strong>{verdict.passed ? t('That is right.', '정답입니다.') : t('Not yet.', '아직 아닙니다.')}</strong>
            {!verdict.passed && (exercise.kind !== 'choose' || exercise.multiple) && (
              <Difference finding={verdict.checks[0]!} />
            )}
          </div>
        )}
        <div class="actions">
          <button type="submit" class={props.passed ? 'button' : 'button primary'} aria-disabled={blank}>
            {t('Check', '확인')}
          </button>
          {props.helpButtons}
        </div>
      </div>
      {solution !== undefined && (
        <div ref={solutionBox} class="solution">
          <h3>{t('Solution', '풀이')}</h3>
          {props.solutionView(solution)}
        </div>
      )}
    </form>
  );
}

export function Predict(props: AnswerProps<PredictQuestion>): JSX.Element {
  const { attempt, exercise, passed } = props;
  const { lab } = attempt;
  const [answer, setAnswer] = useAnswer(props);
  // The question starts from the lab's first state, which the learner may have changed since.
  const used = liveInputs(lab.inputs.value).length > 0;
  const run = (): void => {
    for (const line of used ? [':reset', ...exercise.lines] : exercise.lines) lab.enter(line);
  };
  return (
    <QuestionForm {...props} answer={answer} solutionView={(solution) => <Lines lines={solution.split('\n')} />}>
      <div class="given">
        <Lines lines={exercise.lines} />
        {(passed || attempt.verdict.value) && (
          <button type="button" class="button small quiet" onClick={run}>
            <Icon name="play" />
            {used ? t('Reset the lab and run these', '초기화하고 실행') : t('Run these', '실행해 보기')}
          </button>
        )}
      </div>
      <label class="field">
        {t('The reply to the last line', '마지막 줄의 응답')}
        <input
          value={answer}
          maxLength={2000}
          autocapitalize="off"
          autocomplete="off"
          spellcheck={false}
          onInput={({ currentTarget }) => setAnswer(currentTarget.value)}
        />
      </label>
    </QuestionForm>
  );
}

/** A saved answer may name options that the lesson no longer has. */
function idsIn(answer: string, { options }: OptionQuestion): string[] {
  return [...new Set(answer.split(', '))].filter((id) => options.some((option) => option.id === id));
}

interface OptionProps extends Pick<AnswerProps<OptionQuestion>, 'exercise' | 'text'> {
  readonly id: string;
}

const linesOf = ({ id, exercise }: OptionProps): readonly string[] =>
  exercise.options.find((option) => option.id === id)!.value;

/** The author's words for an option, or else its input lines. */
function Option(props: OptionProps): JSX.Element {
  const label = props.text.options[props.id];
  return label ? <Phrase html={label} /> : <Lines lines={linesOf(props)} />;
}

/** Why an option is right or wrong, with the lines that put it to the test if the label has stood in for them. */
function Reason(props: OptionProps): JSX.Element | null {
  const { id, text } = props;
  const lines = text.options[id] ? linesOf(props) : [];
  if (!text.reasons[id] && lines.length === 0) return null;
  return (
    <div class="reason">
      {lines.length > 0 && <Lines lines={lines} />}
      <Prose html={text.reasons[id] ?? ''} />
    </div>
  );
}

function optionList({ exercise, text }: AnswerProps<OptionQuestion>): (solution: string) => JSX.Element {
  const List = exercise.kind === 'order' ? 'ol' : 'ul';
  return (solution) => (
    <List>
      {idsIn(solution, exercise).map((id) => (
        <li key={id} data-option={id}>
          <Option id={id} exercise={exercise} text={text} />
        </li>
      ))}
    </List>
  );
}

export function Choose(props: AnswerProps<OptionQuestion>): JSX.Element {
  const { attempt, exercise, text, passed } = props;
  const { multiple } = exercise;
  const [answer, setAnswer] = useAnswer(props);
  const picked = idsIn(answer, exercise);
  const verdict = attempt.verdict.value;
  const toggle = (id: string): void => {
    const others = multiple ? picked.filter((each) => each !== id) : [];
    setAnswer((multiple && picked.includes(id) ? others : [...others, id]).join(', '));
  };
  return (
    <QuestionForm {...props} answer={picked.join(', ')} solutionView={optionList(props)}>
      <fieldset class="options">
        <legend>
          {multiple ? t('Choose all that apply', '해당하는 것을 모두 고르세요') : t('Choose one', '하나를 고르세요')}
        </legend>
        {exercise.options.map(({ id }) => {
          const wrong = verdict?.wrongOptions.includes(id) ?? false;
          return (
            <div
              key={id}
              class="option"
              data-option={id}
              data-wrong={wrong}
              data-right={verdict?.passed && picked.includes(id)}
            >
              <label>
                <input
                  type={multiple ? 'checkbox' : 'radio'}
                  name="answer"
                  checked={picked.includes(id)}
                  onChange={() => toggle(id)}
                />
                <Option id={id} exercise={exercise} text={text} />
              </label>
              {(wrong || passed) && <Reason id={id} exercise={exercise} text={text} />}
            </div>
          );
        })}
      </fieldset>
    </QuestionForm>
  );
}

export function Order(props: AnswerProps<OptionQuestion>): JSX.Element {
  const { exercise, text, passed } = props;
  const [answer, setAnswer] = useAnswer(props);
  const order = [...new Set([...idsIn(answer, exercise), ...exercise.options.map(({ id }) => id)])];
  const pressed = useRef<HTMLElement | null>(null);
  const dragged = useRef<string | undefined>(undefined);
  // An element that is moved in the document loses the focus.
  useLayoutEffect(() => pressed.current?.focus(), [answer]);
  const move = (id: string, to: number): void => {
    if (to < 0 || to >= order.length) return;
    setAnswer(
      order
        .filter((each) => each !== id)
        .toSpliced(to, 0, id)
        .join(', '),
    );
    announce(t(`Now at place ${to + 1} of ${order.length}.`, `${order.length}개 중 ${to + 1}번째로 옮겼습니다.`));
  };
  const mover = (id: string, to: number, icon: 'up' | 'down', label: string): JSX.Element => (
    <button
      type="button"
      class="button quiet"
      aria-label={label}
      aria-describedby={`option-${id}`}
      aria-disabled={to < 0 || to >= order.length}
      onClick={({ currentTarget }) => {
        pressed.current = currentTarget;
        move(id, to);
      }}
    >
      <Icon name={icon} />
    </button>
  );
  return (
    <QuestionForm {...props} answer={order.join(', ')} solutionView={optionList(props)}>
      <ol class="options ordering">
        {order.map((id, at) => (
          <li
            key={id}
            class="option"
            data-option={id}
            draggable
            onDragStart={() => {
              dragged.current = id;
            }}
            onDragEnd={() => {
              dragged.current = undefined;
            }}
            onDragOver={(event) => dragged.current && event.preventDefault()}
            onDrop={() => dragged.current && move(dragged.current, at)}
          >
            <div id={`option-${id}`}>
              <Option id={id} exercise={exercise} text={text} />
              {passed && <Reason id={id} exercise={exercise} text={text} />}
            </div>
            {mover(id, at - 1, 'up', t('Move up', '위로 옮기기'))}
            {mover(id, at + 1, 'down', t('Move down', '아래로 옮기기'))}
          </li>
        ))}
      </ol>
    </QuestionForm>
  );
}
