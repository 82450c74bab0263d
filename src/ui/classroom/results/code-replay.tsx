import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Verdict } from '../../../course/grading/verdict.ts';
import { headlineOf } from '../../code/failure.tsx';
import { StoryDiagram } from '../../code/story-diagram.tsx';
import { t } from '../../preferences.ts';
import { Screen } from './screen.tsx';

const MAX_LINES = 2000;

/** The code, and the run that broke it, to step through. */
export function CodeReplay({ source, verdict }: { readonly source: string; readonly verdict?: Verdict }): JSX.Element {
  const list = useRef<HTMLOListElement>(null);
  const [chosen, setChosen] = useState<number | undefined>(undefined);
  const events = verdict?.story?.events ?? [];
  const current =
    chosen ?? Math.max(verdict?.breakdown ? events.length - 1 : events.findIndex((each) => 'blamed' in each), 0);
  const event = events[current];
  const line =
    (chosen === undefined && verdict?.breakdown?.line) || (event && 'line' in event ? event.line : undefined);
  const lines = source.trimEnd().split('\n');
  useLayoutEffect(() => {
    const marked = list.current!.querySelector<HTMLElement>('[aria-current]');
    const screen = list.current!.parentElement!;
    if (marked) screen.scrollTop = marked.offsetTop - screen.clientHeight / 2;
  }, [line]);
  return (
    <>
      {verdict?.passed === false && <h3>{headlineOf(verdict)}</h3>}
      <div class="code-replay">
        <Screen label={t('The code handed in', '제출한 코드')}>
          <ol ref={list}>
            {lines.slice(0, MAX_LINES).map((text, at) => (
              <li key={at} aria-current={at + 1 === line ? 'step' : undefined}>
                {text || ' '}
              </li>
            ))}
          </ol>
          {lines.length > MAX_LINES && '…'}
        </Screen>
        {events.length > 1 && <StoryDiagram events={events} source={source} current={current} onStep={setChosen} />}
      </div>
    </>
  );
}
