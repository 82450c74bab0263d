import type { JSX } from 'preact';
import type { Localized } from '../../../catalog/localized.ts';
import type { Breakdown } from '../../../course/code/breakdown.ts';
import type { Step } from '../../../course/lesson.ts';
import type { Failure } from '../../../protocol/hand-in.ts';
import { harmless } from '../../../repl/harmless.ts';
import { Phrase } from '../../common/prose.tsx';
import { say, t } from '../../preferences.ts';
import { limitWords } from './limits.ts';

const BREAKDOWNS: Readonly<Record<Breakdown['kind'], Localized>> = {
  'missing-export': { en: 'The code does not export the function.', ko: '코드가 필요한 함수를 export하지 않습니다.' },
  syntax: { en: 'The code does not parse.', ko: '코드에 구문 오류가 있습니다.' },
  throw: { en: 'The code throws an error.', ko: '코드에서 예외가 발생합니다.' },
  'endless-loop': { en: 'A loop never ends.', ko: '반복문이 끝나지 않습니다.' },
  memory: { en: 'The code runs out of memory.', ko: '코드가 메모리를 모두 써 버립니다.' },
  stack: { en: 'The call stack overflows.', ko: '호출 스택이 넘칩니다.' },
  hang: { en: 'A call never finishes.', ko: '호출이 끝나지 않습니다.' },
  flood: { en: 'A call sends far too many commands.', ko: '호출 하나가 명령을 지나치게 많이 보냅니다.' },
};

/** The author's words for an option, or else its lines. An id that is no option is the learner's own text. */
export function OptionWords({
  id,
  step: { exercise, text },
}: {
  readonly id: string;
  readonly step: Step;
}): JSX.Element {
  if (Object.hasOwn(text.options, id) && text.options[id]) return <Phrase html={text.options[id]} />;
  const lines = 'options' in exercise ? exercise.options.find((option) => option.id === id)?.value : undefined;
  return <code>{lines?.join('; ') || harmless(id)}</code>;
}

export function FailureWords({
  failure: { kind, id },
  step,
}: {
  readonly failure: Failure;
  readonly step: Step;
}): JSX.Element {
  const { text } = step;
  const led = (lead: string, rest: JSX.Element): JSX.Element => (
    <>
      <span class="muted">{lead}</span> {rest}
    </>
  );
  switch (kind) {
    case 'mistake':
      return <Phrase html={text.mistakes[id]} />;
    case 'check':
      if (text.checks[id] !== undefined) return led(t('Not met:', '미충족:'), <Phrase html={text.checks[id]} />);
      return (
        <>
          {step.exercise.kind === 'order'
            ? t('A wrong order.', '순서가 틀렸습니다.')
            : t('A right option was missed.', '옳은 선택지를 빠뜨렸습니다.')}
        </>
      );
    case 'option':
      return led(t('Chose:', '고른 답:'), <OptionWords id={id} step={step} />);
    case 'answer':
      return led(t('Predicted:', '예상한 응답:'), <code>{harmless(id)}</code>);
    case 'breakdown':
      return <>{say(BREAKDOWNS[id as Breakdown['kind']])}</>;
    case 'ungradable':
      return <>{limitWords(id)}</>;
  }
}
