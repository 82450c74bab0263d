import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { EMPTY_LOG, linesOf, type Scenario } from '../../../lab/scenario.ts';
import type { LabOutput } from '../../../lab/terminal.ts';
import type { Work } from '../../../protocol/hand-in.ts';
import { harmless } from '../../../repl/harmless.ts';
import { plainText } from '../../../repl/render.ts';
import { Icon } from '../../common/icon.tsx';
import { useLoaded } from '../../common/loading.tsx';
import { Notice } from '../../common/notice.tsx';
import { language, t } from '../../preferences.ts';
import { SupervisedWorker } from '../../worker/supervised-worker.ts';
import { TIME_LIMIT_MS } from './regrader.ts';
import { Screen } from './screen.tsx';

/** As much as grading allows. */
const MAX_WORK = 50_000_000;
const MAX_SHOWN_OUTPUTS = 300;
const MAX_SHOWN_CHARACTERS = 2000;

interface Props {
  readonly scenario: Scenario;
  readonly answer: Work['answer'];
}

/** In a lab of its own, which is saved nowhere. */
async function replay({ scenario, answer }: Props, cancelled: AbortSignal): Promise<LabOutput[]> {
  const worker = new SupervisedWorker('lab');
  const limit = setTimeout(() => worker.stop(), TIME_LIMIT_MS);
  cancelled.addEventListener('abort', () => worker.stop());
  try {
    const log = typeof answer === 'string' ? EMPTY_LOG : { inputs: answer, endMs: answer.at(-1)?.atMs ?? 0 };
    const updates = [await worker.call('start', scenario, log, MAX_WORK)];
    for (const line of typeof answer === 'string' ? linesOf(answer) : [])
      updates.push(await worker.call('enter', line, undefined));
    return updates
      .slice(
        Math.max(
          updates.findLastIndex(({ replayed }) => replayed),
          0,
        ),
      )
      .flatMap(({ outputs }) => outputs);
  } finally {
    clearTimeout(limit);
    worker.stop();
  }
}

export function TerminalReplay(props: Props): JSX.Element {
  const { answer } = props;
  const { value: outputs, error } = useLoaded((cancelled) => replay(props, cancelled), []);
  if (outputs) return <Player outputs={outputs} />;
  const lines = typeof answer === 'string' ? linesOf(answer) : answer.map(({ line }) => line);
  return (
    <>
      <Screen label={t('The lines handed in', '제출한 줄')}>
        {lines.slice(-MAX_SHOWN_OUTPUTS).map((line, at) => (
          <div key={at}>{harmless(cut(line))}</div>
        ))}
      </Screen>
      <Notice tone={error ? 'warning' : 'info'}>
        {error
          ? t('These lines could not be replayed within the limits.', '한도 안에서 재생하지 못했습니다.')
          : t('Replaying…', '재생하는 중…')}
      </Notice>
    </>
  );
}

const cut = (text: string): string =>
  text.length > MAX_SHOWN_CHARACTERS ? `${text.slice(0, MAX_SHOWN_CHARACTERS)}…` : text;

function Player({ outputs }: { readonly outputs: readonly LabOutput[] }): JSX.Element {
  const starts = outputs.flatMap(({ kind }, at) => (kind === 'echo' ? [at] : []));
  const [count, setCount] = useState(starts.length);
  const screen = useRef<HTMLElement>(null);
  useLayoutEffect(() => screen.current!.scrollTo(0, screen.current!.scrollHeight), [count]);
  const end = starts[count] ?? outputs.length;
  const first = Math.max(end - MAX_SHOWN_OUTPUTS, 0);
  const several = outputs.some(({ client }) => client !== 1);
  const stepper = (to: number, icon: 'left' | 'right', label: string): JSX.Element => {
    const possible = to >= 0 && to <= starts.length;
    return (
      <button
        type="button"
        class="button small"
        aria-label={label}
        aria-disabled={!possible}
        onClick={() => possible && setCount(to)}
      >
        <Icon name={icon} />
      </button>
    );
  };
  return (
    <>
      <Screen ref={screen} label={t('Replay', '재생')}>
        {outputs.slice(first, end).map((output, at) => (
          <div key={first + at} data-kind={output.kind} data-error={'error' in output && output.error}>
            {several && <span class="muted">[{output.client}] </span>}
            {output.kind === 'echo' && <span class="muted">{harmless(output.prompt)}</span>}
            {cut(output.kind === 'echo' ? harmless(output.line) : plainText(output, language.value))}
          </div>
        ))}
      </Screen>
      <div class="player">
        {stepper(count - 1, 'left', t('One line back', '한 줄 뒤로'))}
        <input
          type="range"
          max={starts.length}
          value={count}
          aria-label={t('Lines played', '재생한 줄 수')}
          onInput={({ currentTarget }) => setCount(currentTarget.valueAsNumber)}
        />
        {stepper(count + 1, 'right', t('One line on', '한 줄 앞으로'))}
        <span class="muted">
          {count}/{starts.length}
        </span>
      </div>
    </>
  );
}
