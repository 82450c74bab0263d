import './code.css';
import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { CodeExercise } from '../../course/exercise.ts';
import type { Verdict } from '../../course/grading/verdict.ts';
import { announce } from '../common/announcer.tsx';
import { Notice } from '../common/notice.tsx';
import { spokenText } from '../common/prose.tsx';
import type { Attempt } from '../lesson/attempt.ts';
import { allMet, Checks } from '../lesson/checks.tsx';
import type { AnswerProps } from '../lesson/exercise-kinds.ts';
import { useReveal } from '../lesson/reveal.ts';
import { t } from '../preferences.ts';
import { checkCode } from './check-code.ts';
import { Failure, headlineOf } from './failure.tsx';

export function CodeAnswer(props: AnswerProps<CodeExercise>): JSX.Element {
  const { attempt, exercise, text, passed, showSolution, helpButtons } = props;
  const verdict = attempt.verdict.value;
  const checking = attempt.grading.value > 0;
  const mistake = text.mistakes[verdict?.mistake ?? ''];
  const failed = verdict?.passed === false;
  const result = useReveal<HTMLDivElement>(checking, failed ? 'start' : 'nearest');
  const checkButton = useRef<HTMLButtonElement>(null);
  const cancel = (): void => {
    attempt.stopGrading();
    checkButton.current!.focus({ preventScroll: true });
  };
  useEffect(() => {
    if (verdict) announce(verdict.passed ? allMet() : `${headlineOf(verdict)} ${spokenText(mistake)}`);
  }, [verdict]);
  useEffect(() => {
    if (showSolution) attempt.front.value = 'editor';
  }, [showSolution]);
  return (
    <>
      <Checks text={text} verdict={verdict} explained={failed} />
      <div class="actions">
        <button
          ref={checkButton}
          type="button"
          class={passed ? 'button' : 'button primary'}
          aria-disabled={checking}
          onClick={() => checkCode(attempt, exercise)}
        >
          {t('Check', '확인')}
        </button>
        {helpButtons}
      </div>
      <div ref={result} class="code-result">
        {checking ? (
          <Checking attempt={attempt} onCancel={cancel} />
        ) : (
          <>
            {failed && <Failure verdict={verdict} mistake={mistake} file={attempt.file!} source={attempt.gradedText} />}
            {verdict?.passed && (
              <p class="verdict" data-passed="true">
                {allMet()}
              </p>
            )}
            {verdict?.logs && verdict.logs.length > 0 && <Console lines={verdict.logs} />}
          </>
        )}
        {attempt.failure.value?.hung && (
          <Notice tone="problem">
            {t(
              'The check was stopped: your code ran for 30 seconds without a pause. Look for a regular expression that backtracks, or a huge sort, string or number. Your code is kept.',
              '코드가 30초 동안 쉬지 않고 실행되어 채점을 중단했습니다. 백트래킹이 심한 정규식이나 지나치게 큰 정렬, 문자열, 숫자가 있는지 확인하세요. 코드는 그대로 남아 있습니다.',
            )}
          </Notice>
        )}
      </div>
    </>
  );
}

function Checking({ attempt, onCancel }: { readonly attempt: Attempt; onCancel(): void }): JSX.Element {
  const share = attempt.share.value;
  return (
    <div class="checking">
      <label>
        {t('Looking for a schedule that breaks your code…', '코드가 깨지는 실행 순서를 찾는 중…')}
        <progress {...(share ? { value: share } : {})} />
      </label>
      <button type="button" class="button small" onClick={onCancel}>
        {t('Cancel', '취소')}
      </button>
    </div>
  );
}

function Console({ lines }: { readonly lines: NonNullable<Verdict['logs']> }): JSX.Element {
  return (
    <details class="console" open>
      <summary>
        console <span class="muted">({lines.length})</span>
      </summary>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it */}
      <ol tabIndex={0}>
        {lines.map(({ instance, level, text }, at) => (
          <li key={at} data-level={level}>
            <b>{instance}</b>
            <pre>{text}</pre>
          </li>
        ))}
      </ol>
    </details>
  );
}
