import '../lesson/lesson.css';
import './exercise.css';
import { effect, signal } from '@preact/signals';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { printedBy } from '../../course/docs-examples/play.ts';
import { COURSE_FILES, type Lesson, type Step } from '../../course/lesson.ts';
import { linesOf } from '../../lab/scenario.ts';
import type { Reply, Request } from '../../protocol/embed.ts';
import { Icon } from '../common/icon.tsx';
import { lazy, useLoaded } from '../common/loading.tsx';
import { Prose } from '../common/prose.tsx';
import { Refusal } from '../common/refusal.ts';
import { Attempt } from '../lesson/attempt.ts';
import { TaskCard } from '../lesson/task-card.tsx';
import { language, t } from '../preferences.ts';
import { openSite, type Site, SiteContext } from '../site.ts';
import { Progress } from '../storage/progress.ts';
import { Work } from '../storage/work.ts';
import { Paused } from '../workbench/interruptions.tsx';
import { NextCommand } from './command-line.tsx';
import type { Opened } from './frame.tsx';
import type { Content, Host } from './host.ts';
import { Outputs } from './outputs.tsx';
import { SidePanels } from './side-panels.tsx';
import { Turns } from './turns.ts';

const Workplace = lazy(async () => (await import('../lesson/step-view.tsx')).Workplace);

const MAX_OUTPUTS = 200;

export async function openExercise(host: Host, id: string): Promise<Opened> {
  const site = await openSite(async () => Progress.forThisVisit());
  const lesson = site.lessons.find(({ exercises }) => exercises.includes(id));
  if (lesson === undefined)
    throw new Refusal(`the course has no exercise "${id}".`, `코스에 "${id}" 연습 문제가 없습니다.`);
  const fetchStep = async (): Promise<Step> => {
    const { steps } = await site.fetchFile<Lesson>(COURSE_FILES.lesson(lesson.id, language.peek()));
    return steps.find(({ exercise }) => exercise.id === id)!;
  };
  const task = new Task(host, site, await fetchStep());
  return { content: task, view: ({ panels }) => <TaskView key={task} {...{ task, fetchStep, panels }} /> };
}

/** One exercise of the course. Nothing of it is stored, and it has no worker until the reader starts it. */
class Task implements Content {
  readonly site: Site;
  readonly step: Step;
  readonly language = language.peek();
  readonly attempt = signal<Attempt | undefined>(undefined);
  readonly asleep = signal(false);
  private readonly host: Host;
  private readonly turns: Turns;
  private unwatch: (() => void)[] = [];

  constructor(host: Host, site: Site, step: Step) {
    this.host = host;
    this.site = site;
    this.step = step;
    this.turns = new Turns(host, () => this.sleep());
  }

  async serve(request: Request): Promise<readonly Reply[]> {
    if (request.type === 'rest') await this.turns.rest();
    else if (request.type === 'enter') return this.enter(request.line);
    else if (request.type === 'run') await this.wake();
    else await this.reset();
    return [];
  }

  wake(): Promise<Attempt> {
    // A button that was pressed is about to need the worker, and cannot wait for the turn.
    this.resume();
    return this.turns.take(async () => {
      this.resume();
      return this.attempt.peek() ?? this.start();
    });
  }

  async enter(text: string): Promise<readonly Reply[]> {
    const { lab } = await this.wake();
    return this.turns.take(async () => {
      this.resume();
      const replies: Reply[] = [];
      for (const command of linesOf(text)) {
        await lab.settled();
        const client = lab.currentClient.peek();
        const from = lab.screens.outputsOf(client).length;
        lab.enter(command);
        await lab.settled();
        replies.push(...printedBy(lab.screens.outputsOf(client).slice(from)).map((each) => ({ command, ...each })));
      }
      return replies;
    });
  }

  async reset(): Promise<void> {
    await this.enter(':reset');
    this.host.post({ type: 'reset' });
  }

  dispose(): void {
    for (const stop of this.unwatch) stop();
    this.attempt.peek()?.dispose();
  }

  private start(): Attempt {
    const { exercise } = this.step;
    const { progress } = this.site;
    const work = new Work(progress, { place: exercise.id, lessonVersion: '' }, undefined);
    const attempt = new Attempt(exercise, work, progress, undefined);
    attempt.front.value = attempt.file ? 'editor' : 'lab';
    this.attempt.value = attempt;
    this.host.post({ type: 'run' });
    this.unwatch = [this.reportPass(), this.reportReplies(attempt)];
    return attempt;
  }

  private reportPass(): () => void {
    const { id } = this.step.exercise;
    let reported = false;
    return effect(() => {
      if (reported || !this.site.progress.hasPassed(id)) return;
      reported = true;
      this.host.post({ type: 'passed', exercise: id });
    });
  }

  private reportReplies({ lab: { screens } }: Attempt): () => void {
    let { generation } = screens;
    const seen: number[] = [];
    return screens.clients.subscribe((clients) => {
      for (const at of clients.keys()) {
        const outputs = screens.outputsOf(at + 1);
        // What a replay prints is no news.
        for (let next = seen[at] ?? 0; next < outputs.length && generation === screens.generation; next++) {
          const command = outputs.findLast((each, index) => index < next && each.kind === 'echo');
          for (const printed of printedBy([outputs[next]!])) {
            const reply = { command: command?.kind === 'echo' ? command.line : '', ...printed };
            this.host.post({ type: 'reply', index: 0, reply });
          }
        }
        seen[at] = outputs.length;
      }
      generation = screens.generation;
    });
  }

  private resume(): void {
    if (this.asleep.peek()) this.attempt.peek()!.lab.replay();
    this.asleep.value = false;
  }

  private sleep(): void {
    const attempt = this.attempt.peek();
    if (attempt === undefined || this.asleep.peek()) return;
    // Work that is under way is finished first.
    if (attempt.grading.peek() > 0 || attempt.lab.pending.peek() > 0) return void this.turns.take(async () => {});
    attempt.lab.dispose();
    attempt.stopGrading();
    this.asleep.value = true;
  }
}

interface Props {
  readonly task: Task;
  readonly panels: readonly string[];
}

function TaskView({ task, fetchStep, panels }: Props & { fetchStep(): Promise<Step> }): JSX.Element {
  const { value: { text } = task.step } = useLoaded(
    async () => (language.peek() === task.language ? task.step : fetchStep()),
    [language.value],
  );
  const attempt = task.attempt.value;
  if (attempt === undefined) {
    return (
      <section class="task">
        <p class="eyebrow">{t('Exercise', '연습 문제')}</p>
        <h2>{text.title}</h2>
        <Prose html={text.task} />
        <div class="actions">
          <button type="button" class="button primary" onClick={() => task.wake()}>
            <Icon name="play" />
            {t('Start', '시작')}
          </button>
        </div>
      </section>
    );
  }
  const { clients, workloads } = attempt.exercise.scenario;
  const plain = clients === 1 && workloads === undefined && attempt.file === undefined;
  const wake = (): void => void task.wake();
  return (
    <SiteContext.Provider value={task.site}>
      <div class="exercise" onPointerDownCapture={wake} onKeyDownCapture={wake} onClickCapture={wake}>
        <TaskCard attempt={attempt} text={text} />
        {plain ? (
          <Console task={task} attempt={attempt} panels={panels} />
        ) : (
          <div class="lesson">
            <Workplace attempt={attempt} />
          </div>
        )}
      </div>
    </SiteContext.Provider>
  );
}

/** In place of the course's terminal, which alone would be more than the rest of the download. */
function Console({ task, attempt: { lab }, panels }: Props & { readonly attempt: Attempt }): JSX.Element {
  const current = lab.currentClient.value;
  const client = lab.screens.clients.value[current - 1]!;
  const outputs = lab.screens.outputsOf(current);
  const pause = lab.pause.value;
  const scroller = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => scroller.current?.scrollTo(0, scroller.current.scrollHeight), [outputs.length]);
  if (pause) return <Paused lab={lab} pause={pause} />;
  return (
    <>
      <div ref={scroller} class="cells">
        <div role="log">
          <Outputs outputs={outputs.slice(-MAX_OUTPUTS)} />
        </div>
        <NextCommand
          prompt={client.prompt}
          state={client.state}
          history={lab.screens.history}
          onLine={(text) => void task.enter(text)}
        />
      </div>
      <div class="sandbox-bar">
        <button type="button" class="button small quiet" onClick={() => task.enter(':undo')}>
          <Icon name="undo" />
          {t('Undo', '되돌리기')}
        </button>
        <button type="button" class="button small quiet" onClick={() => task.reset()}>
          <Icon name="reset" />
          {t('Reset', '초기화')}
        </button>
      </div>
      <SidePanels ids={panels} lab={lab} asleep={task.asleep.value} onWake={() => void task.wake()} />
    </>
  );
}
