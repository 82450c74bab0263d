import './code.css';
import type { JSX } from 'preact';
import type { CodeExercise } from '../../course/exercise.ts';
import { Desk } from '../editor/desk.tsx';
import { Editor } from '../editor/editor.tsx';
import type { Attempt } from '../lesson/attempt.ts';
import { t } from '../preferences.ts';
import { Workbench } from '../workbench/workbench.tsx';
import { CallForm } from './call-form.tsx';
import { checkCode } from './check-code.ts';

export function CodeDesk({
  attempt,
  exercise,
}: {
  readonly attempt: Attempt;
  readonly exercise: CodeExercise;
}): JSX.Element {
  const busyLab = attempt.lab.hasSeveralNodes.value || attempt.lab.scenario.workloads !== undefined;
  const editor = (
    <Editor
      file={attempt.file!}
      solution={attempt.solutionShown.value ? exercise.solution : undefined}
      action={t('Check code', '코드 채점')}
      busy={attempt.grading.value > 0}
      onAction={() => checkCode(attempt, exercise)}
    />
  );
  return (
    <Desk attempt={attempt} editor={editor} labPercent={busyLab ? 54 : 42}>
      <CallForm lab={attempt.lab} exercise={exercise} />
      <Workbench lab={attempt.lab} underEditor />
    </Desk>
  );
}
