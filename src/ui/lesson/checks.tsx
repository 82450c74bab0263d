import type { JSX } from 'preact';
import type { Finding, Verdict } from '../../course/grading/verdict.ts';
import type { ExerciseText } from '../../course/lesson.ts';
import { Icon } from '../common/icon.tsx';
import { Phrase } from '../common/prose.tsx';
import { say, t } from '../preferences.ts';

interface Props {
  readonly text: ExerciseText;
  readonly verdict: Verdict | undefined;
  /** Says what each failing check expected and found. */
  readonly explained?: boolean;
}

export function Checks({ text, verdict, explained }: Props): JSX.Element {
  return (
    <ul class="checks">
      {Object.entries(text.checks).map(([id, html]) => {
        const result = verdict?.checks.find((check) => check.id === id);
        const holds = result?.holds ?? false;
        // After a breakdown, the checks that follow were never tried.
        const failed = explained && !holds && result?.expected.en !== '';
        return (
          <li key={id} data-holds={holds} data-failed={failed}>
            <span class="tick">{(holds || failed) && <Icon name={holds ? 'check' : 'cross'} />}</span>
            <div>
              <span class="unseen">{holds ? t('Met: ', '충족: ') : t('Not met: ', '미충족: ')}</span>
              <Phrase html={html} />
              {failed && result && <Difference finding={result} />}
            </div>
          </li>
        );
      })}
    </ul>
  );
}

export function Difference({ finding }: { readonly finding: Finding }): JSX.Element {
  return (
    <dl class="difference">
      <dt>{t('Expected', '기대')}</dt>
      <dd>{say(finding.expected)}</dd>
      <dt>{t('Found', '실제')}</dt>
      <dd>{say(finding.found)}</dd>
    </dl>
  );
}

export const allMet = (): string => t('Passed. Every check is met.', '통과했습니다. 모든 조건을 충족했습니다.');

export function spokenFailure({ checks }: Verdict): string {
  const differences = checks
    .filter(({ holds }) => !holds)
    .map(({ expected, found }) => `${t('Expected', '기대')}: ${say(expected)}. ${t('Found', '실제')}: ${say(found)}.`);
  return [t('Not yet.', '아직 아닙니다.'), ...differences].join(' ');
}
