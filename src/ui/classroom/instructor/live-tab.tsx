import { type Signal, useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { t } from '../../preferences.ts';
import { useSite } from '../../site.ts';
import { onFields, useAction } from '../parts.tsx';
import { type Opened, Results } from '../results/results.tsx';
import { exercisesIn, lessonsNamed, placeName, placeOf } from '../syllabus.ts';
import type { Desk } from './desk.ts';
import { LearnerDialog } from './learner-dialog.tsx';

const MINUTE_MS = 60_000;

interface Props {
  readonly desk: Desk;
}

export function LiveTab({ desk }: Props): JSX.Element {
  const site = useSite();
  const opened = useSignal<Opened>(undefined);
  const [chosen, setChosen] = useState<string | undefined>(undefined);
  const [learners, cells] = [desk.learners.value, desk.cells.value];
  const touched = new Set(learners.flatMap(({ stuck }) => stuck?.exercise ?? []));
  for (const row of cells.values()) for (const exercise of row.keys()) touched.add(exercise);
  const others = site.lessons.flatMap(({ exercises }) => exercises).filter((id) => touched.has(id));
  const exercises = [...new Set([...exercisesIn(site, desk.room.value!.lessons), ...others])];
  return (
    <>
      {!desk.projecting.value && <CallForm desk={desk} />}
      {learners.length === 0 ? (
        <p class="lead">{t('Nobody has joined yet.', '아직 참가한 사람이 없습니다.')}</p>
      ) : (
        <div class="live">
          <Flags desk={desk} opened={opened} />
          <div>
            <Results
              {...{ exercises, learners, cells, opened }}
              latest={(learner, exercise) => desk.line.ask({ type: 'latestAttempt', learner, exercise })}
              onLearner={(id) => desk.projecting.value || setChosen(id)}
            />
          </div>
        </div>
      )}
      <LearnerDialog desk={desk} id={chosen} onClose={() => setChosen(undefined)} />
    </>
  );
}

function CallForm({ desk }: Props): JSX.Element {
  const site = useSite();
  const { notice, run } = useAction();
  const { lessons, call } = desk.room.value!;
  const send = onFields((field) => {
    const [lesson = '', exercise] = field('place').split('/');
    return run(() => desk.line.ask({ type: 'call', place: { lesson, exercise } }));
  });
  const there = desk.learners.value.filter(
    ({ online, place }) => online && place && place.lesson === call?.place.lesson,
  ).length;
  return (
    <>
      <form class="call-bar" onSubmit={send}>
        <select name="place" aria-label={t('Where to call everyone', '모두를 부를 곳')}>
          {lessonsNamed(site, lessons).flatMap(({ id: lesson, exercises }) =>
            [undefined, ...exercises].map((exercise) => (
              <option key={`${lesson}/${exercise}`} value={exercise ? `${lesson}/${exercise}` : lesson}>
                {`${exercise ? '\u2003' : ''}${placeName(site, { lesson, exercise })}`}
              </option>
            )),
          )}
        </select>
        <button type="submit" class="button">
          {t('Call everyone', '모두 부르기')}
        </button>
        {call && (
          <span class="muted">
            {t(
              `Called to ${placeName(site, call.place)}: ${there} in that lesson.`,
              `부른 곳: ${placeName(site, call.place)} (이 레슨에 ${there}명)`,
            )}
          </span>
        )}
      </form>
      {notice}
    </>
  );
}

/** Whoever has waited longest comes first. It keeps its place when empty, so the grid never moves under the pointer. */
function Flags({ desk, opened }: Props & { readonly opened: Signal<Opened> }): JSX.Element {
  const site = useSite();
  const { notice, run } = useAction();
  const [, setTick] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTick((tick) => tick + 1), MINUTE_MS / 4);
    return () => clearInterval(timer);
  }, []);
  const flags = desk.learners.value
    .flatMap(({ id, name, stuck }) => (stuck ? [{ id, name, ...stuck }] : []))
    .sort((a, b) => a.sinceMs - b.sinceMs);
  return (
    <section class="flags" aria-labelledby="flags-title">
      <h2 id="flags-title">{t('Stuck', '도움 요청')}</h2>
      {flags.length === 0 && <p class="muted">{t('No flags are up.', '요청이 없습니다.')}</p>}
      {notice}
      <ol>
        {flags.map(({ id, name, exercise, note, sinceMs }) => {
          const minutes = Math.max(Math.floor((desk.serverNowMs - sinceMs) / MINUTE_MS), 0);
          const open = (): void => {
            opened.value = { learner: id, exercise };
          };
          return (
            <li key={id}>
              <p>
                <strong>{name}</strong>
                <small>{minutes === 0 ? t('just now', '방금') : t(`${minutes} min`, `${minutes}분째`)}</small>
              </p>
              <small>{placeName(site, placeOf(site, exercise))}</small>
              {note && <q>{note}</q>}
              <div>
                <button type="button" class="button small" onClick={open}>
                  {t('Open attempt', '시도 보기')}
                </button>
                <button
                  type="button"
                  class="button small quiet"
                  onClick={() => run(() => desk.line.ask({ type: 'unflag', learner: id }))}
                >
                  {t('Helped', '해결됨')}
                </button>
              </div>
            </li>
          );
        })}
      </ol>
    </section>
  );
}
