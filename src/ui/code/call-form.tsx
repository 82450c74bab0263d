import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { CodeExercise } from '../../course/exercise.ts';
import { Icon } from '../common/icon.tsx';
import { t } from '../preferences.ts';
import type { LiveLab } from '../workbench/live-lab.ts';
import { examplesIn } from './examples.ts';

/** Types `:call` lines for the exercise's functions. */
export function CallForm({
  lab,
  exercise,
}: {
  readonly lab: LiveLab;
  readonly exercise: CodeExercise;
}): JSX.Element | null {
  const examples = useMemo(() => examplesIn(exercise.starter), []);
  const [chosen, setChosen] = useState(0);
  const [typed, setTyped] = useState(() => examples.map(({ args }) => args));
  const example = examples[chosen];
  if (example === undefined) return null;
  const call = `${example.name}(${typed[chosen]})`;
  const submit = (event: Event): void => {
    event.preventDefault();
    lab.enter(`:call ${call}`);
  };
  return (
    <form class="call-form" aria-label={t('Call your code', '내 코드 호출')} onSubmit={submit}>
      <select
        aria-label={t('Function', '함수')}
        value={chosen}
        onChange={({ currentTarget }) => setChosen(Number(currentTarget.value))}
      >
        {examples.map(({ name }, at) => (
          <option key={name} value={at}>
            {name}
          </option>
        ))}
      </select>
      <input
        aria-label={`${t('Arguments', '인자')}: ${example.parameters}`}
        title={example.parameters}
        placeholder={example.parameters || t('no arguments', '인자 없음')}
        value={typed[chosen]}
        autocapitalize="off"
        spellcheck={false}
        onInput={({ currentTarget }) => setTyped(typed.with(chosen, currentTarget.value))}
      />
      <button type="submit" class="button small" title={`:call ${call}`}>
        <Icon name="play" />
        {t('Call', '호출')}
      </button>
      {exercise.instances > 1 && (
        <button
          type="button"
          class="button small quiet"
          title={`:call ${call} & ${call}`}
          onClick={() => lab.enter(`:call ${call} & ${call}`)}
        >
          {t('Two at once', '동시에 두 번')}
        </button>
      )}
    </form>
  );
}
