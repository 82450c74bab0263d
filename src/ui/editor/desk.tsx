import './desk.css';
import { useSignalEffect } from '@preact/signals';
import type { ComponentChildren, JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { Attempt, Pane } from '../lesson/attempt.ts';
import { t } from '../preferences.ts';

const MIN_PERCENT = 15;
const MAX_PERCENT = 85;
const KEY_STEPS: Readonly<Record<string, number>> = { ArrowUp: 5, ArrowDown: -5 };

interface Props {
  readonly attempt: Attempt;
  readonly editor: JSX.Element;
  /** How much of the height the lab takes, until the learner says otherwise. */
  readonly labPercent: number;
  /** The lab. */
  readonly children: ComponentChildren;
}

/** An editor above a lab. On a phone, they and the lesson take turns. */
export function Desk({ attempt, editor, labPercent: usual, children }: Props): JSX.Element {
  const { lab, front } = attempt;
  const element = useRef<HTMLDivElement>(null);
  const [chosenPercent, setChosenPercent] = useState<number | undefined>(undefined);
  const labPercent = chosenPercent ?? (attempt.solutionShown.value ? 30 : lab.trafficRuns.value > 0 ? 58 : usual);
  const resize = (percent: number): void =>
    setChosenPercent(Math.round(Math.min(Math.max(percent, MIN_PERCENT), MAX_PERCENT)));
  useSignalEffect(() => {
    if (lab.activity.value?.line !== undefined) front.value = 'lab';
  });
  const panes: [Pane, string][] = [
    ['lesson', t('Lesson', '레슨')],
    ['editor', attempt.file!.name],
    ['lab', t('Lab', '실습 환경')],
  ];
  return (
    <>
      <div ref={element} class="desk" data-pane={front.value} style={{ '--lab-height': `${labPercent}%` }}>
        {editor}
        {/* biome-ignore lint/a11y/useSemanticElements: an <hr> cannot be dragged */}
        <div
          class="splitter"
          role="separator"
          tabIndex={0}
          aria-label={t('Height of the lab', '실습 환경의 높이')}
          aria-valuenow={labPercent}
          aria-valuemin={MIN_PERCENT}
          aria-valuemax={MAX_PERCENT}
          onKeyDown={({ key }) => key in KEY_STEPS && resize(labPercent + KEY_STEPS[key]!)}
          onPointerDown={(event) => {
            event.preventDefault();
            event.currentTarget.setPointerCapture(event.pointerId);
          }}
          onPointerMove={({ currentTarget, pointerId, clientY }) => {
            const { bottom, height } = element.current!.getBoundingClientRect();
            if (currentTarget.hasPointerCapture(pointerId)) resize(((bottom - clientY) / height) * 100);
          }}
        />
        <div class="desk-lab">{children}</div>
      </div>
      <div class="desk-tabs">
        {panes.map(([pane, name]) => (
          <button
            key={pane}
            type="button"
            aria-pressed={front.value === pane}
            onClick={() => {
              front.value = pane;
            }}
          >
            {name}
          </button>
        ))}
      </div>
    </>
  );
}
