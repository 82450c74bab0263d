import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Agenda } from '../../../protocol/workshop.ts';
import { Dialog } from '../../common/dialog.tsx';
import { say, t } from '../../preferences.ts';
import { type Site, useSite } from '../../site.ts';
import { LessonPicker, Total } from '../lesson-picker.tsx';
import { useAction } from '../parts.tsx';
import { hoursAndMinutes, lessonsNamed } from '../syllabus.ts';
import type { Desk } from './desk.ts';

interface Props {
  readonly desk: Desk;
}

/** Lessons of the instructor's own choice, with the talking points that any ready agenda has for them. */
function itemsOf(site: Site, lessons: readonly string[], agendas: readonly Agenda[]): Agenda['items'] {
  const known = agendas.flatMap(({ items }) => items);
  let endMinute = 0;
  return lessonsNamed(site, lessons).map(({ id, title, minutes }) => {
    endMinute += minutes;
    const points = known.find(({ lesson }) => lesson === id)?.points ?? [];
    return { lesson: id, title, startMinute: endMinute - minutes, minutes, points };
  });
}

export function AgendaTab({ desk }: Props): JSX.Element {
  const site = useSite();
  const { notice, run } = useAction();
  const [picking, setPicking] = useState(false);
  const { agendas } = desk.overview.value!;
  const { agenda, lessons, call } = desk.room.value!;
  const ready = agendas.find(({ id }) => id === agenda);
  const projecting = desk.projecting.value;
  const adopt = ({ id, items }: Agenda): Promise<void> =>
    run(() => desk.line.ask({ type: 'plan', agenda: id, lessons: items.flatMap(({ lesson }) => lesson ?? []) }));
  return (
    <div class="agenda">
      {!projecting && (
        <div class="actions">
          {agendas.map((each) => (
            <button
              key={each.id}
              type="button"
              class="button"
              aria-pressed={each === ready}
              onClick={() => adopt(each)}
            >
              {say(each.title)} <span class="muted">{hoursAndMinutes(each.minutes)}</span>
            </button>
          ))}
          <button type="button" class="button" aria-pressed={ready === undefined} onClick={() => setPicking(true)}>
            {t('Choose lessons…', '레슨 직접 고르기…')}
          </button>
        </div>
      )}
      {notice}
      <ol>
        {(ready?.items ?? itemsOf(site, lessons, agendas)).map(
          ({ lesson, title, startMinute, minutes, points }, at) => (
            <li key={at} aria-current={lesson !== undefined && lesson === call?.place.lesson ? 'step' : undefined}>
              <code>{hoursAndMinutes(startMinute)}</code>
              <div>
                <strong>{say(title)}</strong> <span class="muted">{t(`${minutes} min`, `${minutes}분`)}</span>
                {!projecting && points.length > 0 && (
                  <ul class="bullets">
                    {points.map((point) => (
                      <li key={point.en}>{say(point)}</li>
                    ))}
                  </ul>
                )}
              </div>
              {lesson && (
                <button
                  type="button"
                  class="button small"
                  aria-label={`${t('Call everyone', '모두 부르기')}: ${say(title)}`}
                  onClick={() => run(() => desk.line.ask({ type: 'call', place: { lesson } }))}
                >
                  {t('Call everyone', '모두 부르기')}
                </button>
              )}
            </li>
          ),
        )}
      </ol>
      {picking && <PickDialog desk={desk} onClose={() => setPicking(false)} />}
    </div>
  );
}

function PickDialog({ desk, onClose }: Props & { onClose(): void }): JSX.Element {
  const { notice, run } = useAction();
  const [chosen, setChosen] = useState([...desk.room.peek()!.lessons]);
  const empty = chosen.length === 0;
  const save = (): Promise<void> =>
    run(() => desk.line.ask({ type: 'plan', lessons: chosen, agenda: null }).then(onClose));
  return (
    <Dialog title={t('Choose lessons', '레슨 고르기')} onClose={onClose}>
      <LessonPicker chosen={chosen} onChange={setChosen} />
      <div class="actions picker-foot">
        <button type="button" class="button primary" aria-disabled={empty} onClick={() => empty || save()}>
          {t('Teach these', '이 레슨으로 진행')}
        </button>
        <button type="button" class="button quiet" onClick={() => setChosen([])}>
          {t('Clear', '모두 해제')}
        </button>
        <Total chosen={chosen} />
        {notice}
      </div>
    </Dialog>
  );
}
