import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { clientFor, printedBy } from '../../course/docs-examples/play.ts';
import type { LabOutput } from '../../lab/terminal.ts';
import { firstPortOf } from '../../lab/topology.ts';
import { harmless } from '../../repl/harmless.ts';
import { announce } from '../common/announcer.tsx';
import { Icon } from '../common/icon.tsx';
import { Notice } from '../common/notice.tsx';
import { useLasting } from '../common/use-lasting.ts';
import { say, t } from '../preferences.ts';
import { CommandLine, NextCommand } from './command-line.tsx';
import type { Notebook } from './notebook.ts';
import { Output, Outputs } from './outputs.tsx';
import { SidePanels } from './side-panels.tsx';

const SLOW_MS = 1500;
const MAX_SPOKEN_CHARACTERS = 600;

interface Props {
  readonly notebook: Notebook;
}

/** A failure is shown by the notebook itself. */
function act(job: Promise<readonly { readonly text: string }[]>): void {
  const spoken = (replies: Awaited<typeof job>): string => replies.map(({ text }) => text).join('\n');
  job.then((replies) => announce(harmless(spoken(replies).slice(0, MAX_SPOKEN_CHARACTERS)))).catch(() => {});
}

/** Keeps the author's style of prompt, with the marks of the real one. Among several nodes, the port matters. */
function promptFor({ example, group }: Notebook, known: string | undefined): string {
  const real = known ?? `127.0.0.1:${firstPortOf(group.scenario.topology)}> `;
  const style = example.entries[0]?.prompt ?? '';
  if (style.includes(':') || (group.scenario.topology ?? 'standalone') !== 'standalone') return real;
  return real.replace(/^127\.0\.0\.1:\d+/, /^[a-z-]*/i.exec(style)![0]);
}

export function NotebookView({ notebook, panels }: Props & { readonly panels: readonly string[] }): JSX.Element {
  const { block, example } = notebook;
  const { steps, outputs, clients } = notebook.session.value;
  const lines = notebook.lines.value;
  const failure = notebook.failure.value;
  const ran = new Map(
    steps.flatMap((step, at) => (step.block === block ? [[step.cell, { ...step, outputs: outputs[at]! }]] : [])),
  );
  const client = ran.size > 0 ? clients[clientFor(block, steps, clients) - 1] : undefined;
  const scroller = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (lines.length > example.entries.length) scroller.current!.scrollTop = scroller.current!.scrollHeight;
  }, [lines.length, steps.length]);
  return (
    <>
      <div ref={scroller} class="cells">
        <SetupFailure notebook={notebook} />
        {lines.map((line, cell) => (
          <Cell
            key={cell}
            notebook={notebook}
            cell={cell}
            outputs={ran.get(cell)?.line === line ? ran.get(cell)!.outputs : undefined}
          />
        ))}
        <Comments lines={lines.length > example.entries.length ? [] : example.closing} />
        <NextCommand
          prompt={promptFor(notebook, client?.prompt)}
          state={client?.state ?? 'ready'}
          history={lines}
          onLine={(text) => act(notebook.enter(text))}
        />
      </div>
      {failure && (
        <Notice tone="problem" banner>
          {say(failure)}
        </Notice>
      )}
      <Buttons notebook={notebook} ran={ran.size > 0} />
      {(ran.size > 0 || notebook.lab.value) && (
        <SidePanels
          ids={panels}
          lab={notebook.lab.value}
          asleep={!notebook.awake.value && notebook.jobs.value === 0}
          onWake={() => act(notebook.wake())}
        />
      )}
    </>
  );
}

function Buttons({ notebook, ran }: Props & { readonly ran: boolean }): JSX.Element {
  const busy = notebook.jobs.value > 0;
  const slow = useLasting(busy, SLOW_MS);
  const { entries } = notebook.example;
  const lines = notebook.lines.value;
  const touched = ran || lines.some((line, at) => line !== entries[at]?.line);
  const { steps } = notebook.session.value;
  const earlierDue = notebook.group.examples
    .slice(0, notebook.block)
    .some((example, at) => 'entries' in example && example.entries.length > 0 && !steps.some((s) => s.block === at));
  const tip = earlierDue
    ? t('The examples above run first', '위의 예제부터 차례로 실행합니다')
    : t('Edit any command', '명령을 고쳐서 실행해 보세요');
  return (
    <div class="sandbox-bar" aria-busy={busy}>
      {lines.length > 0 && (
        <button
          type="button"
          class="button small primary"
          aria-disabled={busy && !slow}
          onClick={() => (slow ? notebook.stop() : busy || act(notebook.run()))}
        >
          <Icon name={slow ? 'pause' : 'play'} />
          {slow ? t('Stop', '중단') : t('Run', '실행')}
        </button>
      )}
      {touched && (
        <button type="button" class="button small quiet" onClick={() => act(notebook.reset())}>
          <Icon name="reset" />
          {t('Reset', '초기화')}
        </button>
      )}
      {notebook.awake.value && notebook.lab.value?.playing.value === false && (
        <button type="button" class="button small quiet" onClick={() => notebook.resumeClock()}>
          {t('Resume clock', '시계 재개')}
        </button>
      )}
      <span class="sandbox-tip">{!touched && lines.length > 0 && tip}</span>
      <span class="sandbox-name" title={t('Simulated in your browser', '브라우저 안에서 시뮬레이션합니다')}>
        Keydojo
      </span>
    </div>
  );
}

/** Without this, an example whose hidden commands failed would only give puzzling replies. */
function SetupFailure({ notebook }: Props): JSX.Element | null {
  const { steps, outputs } = notebook.session.value;
  const [failed] = steps.flatMap(({ block, cell, line }, at) =>
    block === notebook.block && cell < 0
      ? printedBy(outputs[at]!).flatMap(({ text, error }) => (error ? `${line} → ${text}` : []))
      : [],
  );
  if (failed === undefined) return null;
  return (
    <Notice tone="problem">
      {t('A setup command failed:', 'setup 명령이 실패했습니다:')} <code>{harmless(failed)}</code>
    </Notice>
  );
}

function Cell(props: Props & { readonly cell: number; readonly outputs?: readonly LabOutput[] }): JSX.Element {
  const { notebook, cell, outputs } = props;
  const line = notebook.lines.value[cell]!;
  const entry = notebook.example.entries[cell];
  const echo = outputs?.find((output) => output.kind === 'echo');
  const written = entry?.line === line ? entry : undefined;
  const writtenPrompt = entry?.prompt ? `${entry.prompt} ` : promptFor(notebook, undefined);
  return (
    <div class="cell">
      <Comments lines={entry?.comments ?? []} />
      <CommandLine
        prompt={echo ? promptFor(notebook, echo.prompt) : writtenPrompt}
        text={line}
        aside={written?.remark ? `  ${written.remark}` : ''}
        label={t(`Command ${cell + 1}. Enter runs the example.`, `명령 ${cell + 1}. Enter를 누르면 예제를 실행합니다.`)}
        tabStop={cell === 0}
        onText={(text) => notebook.edit(cell, text.replace(/[\r\n]+/g, ' '))}
        onEnter={() => act(notebook.run())}
        onArrow={(direction) => document.querySelectorAll<HTMLElement>('.cells textarea')[cell + direction]?.focus()}
      />
      {/* Any other echo is of a line with no cell, such as one that a panel's button typed. */}
      {outputs && (
        <Outputs
          outputs={outputs.filter((output) => output !== echo)}
          promptFor={(real) => promptFor(notebook, real)}
        />
      )}
      {!outputs && written && written.output.length > 0 && <Output kind="written" text={written.output.join('\n')} />}
    </div>
  );
}

function Comments({ lines }: { readonly lines: readonly string[] }): JSX.Element | null {
  return lines.length > 0 ? <div class="comments">{lines.join('\n')}</div> : null;
}
