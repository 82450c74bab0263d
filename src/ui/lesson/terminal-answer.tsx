import type { JSX } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import type { TerminalExercise } from '../../course/exercise.ts';
import type { Verdict } from '../../course/grading/verdict.ts';
import { liveInputs } from '../../lab/log.ts';
import { harmless } from '../../repl/harmless.ts';
import { announce } from '../common/announcer.tsx';
import { coalesced } from '../common/coalesced.ts';
import { Prose, spokenText } from '../common/prose.tsx';
import { t } from '../preferences.ts';
import type { Attempt } from './attempt.ts';
import { allMet, Checks, spokenFailure } from './checks.tsx';
import type { AnswerProps } from './exercise-kinds.ts';
import { useReveal } from './reveal.ts';

const MAX_OWN_LINES = 30;

interface Props extends AnswerProps<TerminalExercise> {
  /** Drawn above the checks. It gets the verdict while a failure is being explained. */
  above?(explained: Verdict | undefined): JSX.Element;
}

export function TerminalAnswer(props: Props): JSX.Element {
  const { attempt, exercise, text, showSolution, helpButtons } = props;
  const { lab } = attempt;
  const inputs = lab.inputs.value;
  const running = lab.started.value && lab.pause.value === undefined;
  const grade = useMemo(() => coalesced(() => gradeInputs(attempt, exercise)), []);
  useEffect(() => {
    if (running) void grade();
  }, [inputs, running]);

  // An explanation is of one moment, so it goes away with the next input.
  const [checked, setChecked] = useState<{ inputs: unknown } | undefined>(undefined);
  const verdict = attempt.verdict.value;
  const explained = checked?.inputs === inputs && verdict !== undefined && !verdict.passed;
  const mistake = explained && verdict.mistake ? text.mistakes[verdict.mistake] : undefined;
  const feedback = useReveal<HTMLDivElement>(checked);
  const solution = useReveal<HTMLDivElement>(showSolution);
  const check = async (): Promise<void> => {
    await attempt.writeFile();
    await grade();
    const result = attempt.verdict.peek();
    if (result === undefined) return;
    if (!result.passed) attempt.handIn(attempt.answer.answer, false);
    setChecked({ inputs: lab.inputs.peek() });
    announce(result.passed ? allMet() : `${spokenFailure(result)} ${spokenText(text.mistakes[result.mistake ?? ''])}`);
  };

  const own = liveInputs(inputs).map(({ line }) => harmless(line.replace(/^:conf ".*/s, ':conf …').slice(0, 300)));
  return (
    <>
      {props.above?.(explained ? verdict : undefined)}
      <div ref={feedback}>
        <Checks text={text} verdict={verdict} explained={explained} />
        {mistake && (
          <div class="mistake">
            <Prose html={mistake} />
          </div>
        )}
        <div class="actions">
          <button type="button" class={props.passed ? 'button' : 'button primary'} onClick={check}>
            {t('Check', '확인')}
          </button>
          {helpButtons}
        </div>
      </div>
      {showSolution && (
        <div ref={solution} class="solution side-by-side">
          <div>
            <h3>{t('Your lines', '내가 입력한 줄')}</h3>
            <Lines lines={own.length > MAX_OWN_LINES ? ['…', ...own.slice(-MAX_OWN_LINES)] : own} />
          </div>
          <div>
            <h3>{t('One solution', '풀이 예')}</h3>
            <Lines lines={exercise.solution} />
          </div>
        </div>
      )}
    </>
  );
}

export function Lines({ lines }: { readonly lines: readonly string[] }): JSX.Element {
  return (
    <span class="lines">
      {lines.map((line, at) => (
        <code key={at}>{line}</code>
      ))}
    </span>
  );
}

async function gradeInputs(attempt: Attempt, exercise: TerminalExercise): Promise<void> {
  const inputs = liveInputs(attempt.lab.log.inputs);
  const before = attempt.verdict.peek();
  const graded = await attempt.ask(async (grader) => {
    const result = await grader.call('gradeInputs', exercise, inputs);
    if (result.passedAfter !== undefined) await attempt.pass(inputs.slice(0, result.passedAfter));
    return result;
  });
  attempt.verdict.value = graded?.verdict;
  if (graded === undefined || before === undefined) return;
  const [was, met] = [before, graded.verdict].map(({ checks }) => checks.filter(({ holds }) => holds).length);
  const total = exercise.checks.length;
  if (met !== was)
    announce(met === total ? allMet() : t(`${met} of ${total} checks met.`, `조건 ${total}개 중 ${met}개 충족`));
}
