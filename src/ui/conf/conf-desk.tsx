import './conf.css';
import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import type { TerminalExercise } from '../../course/exercise.ts';
import { Desk } from '../editor/desk.tsx';
import { Editor } from '../editor/editor.tsx';
import type { Attempt } from '../lesson/attempt.ts';
import { t } from '../preferences.ts';
import type { LiveLab } from '../workbench/live-lab.ts';
import { useLiveView } from '../workbench/use-live-view.ts';
import { Workbench } from '../workbench/workbench.tsx';
import type { ConfFile } from './conf-file.ts';

/** Process, role and date; time; level; message. */
const LOG_LINE = /^\d+:\w \d+ \w+ \d+ ([\d:]+)\.\d+ (.) (.*)$/s;

interface Props {
  readonly attempt: Attempt;
  readonly exercise: TerminalExercise;
  readonly file: ConfFile;
}

export function ConfDesk({ attempt, exercise, file }: Props): JSX.Element {
  const { lab } = attempt;
  useDisk(lab, file);
  const solved = exercise.solution.findLast((line) => line.startsWith(':conf "'));
  const solution: string | undefined = attempt.solutionShown.value && solved ? JSON.parse(solved.slice(6)) : undefined;
  const port = lab.hasSeveralNodes.value ? lab.port.value : undefined;
  const [save, restart] = port
    ? [t(`Save and restart ${port}`, `저장하고 ${port} 재시작`), t(`Restart ${port}`, `${port} 재시작`)]
    : [t('Save and restart', '저장하고 재시작'), t('Restart Redis', 'Redis 재시작')];
  const editor = (
    <Editor
      file={file}
      solution={solution}
      action={file.unwritten.value ? save : restart}
      aside={solution === undefined && <ServerLog lab={lab} file={file} />}
      onAction={() => lab.enter(':restart')}
    />
  );
  return (
    <Desk attempt={attempt} editor={editor} labPercent={52}>
      <Workbench lab={lab} underEditor />
    </Desk>
  );
}

function useDisk(lab: LiveLab, file: ConfFile): void {
  const seenGeneration = useRef(-1);
  const settled = lab.pending.value === 0 && lab.started.value;
  useEffect(() => {
    if (!settled) return;
    lab.view('conf', undefined).then(
      (text) => {
        // An input that was queued meanwhile may be about to write the file.
        if (lab.pending.peek() > 0) return;
        const port = lab.hasSeveralNodes.peek() ? lab.port.peek() : undefined;
        file.followDisk(text, seenGeneration.current !== lab.screens.generation, port);
        seenGeneration.current = lab.screens.generation;
      },
      // A lab that cannot answer says so itself.
      () => {},
    );
  }, [settled, lab.inputs.value]);
}

function ServerLog({ lab, file }: { readonly lab: LiveLab; readonly file: ConfFile }): JSX.Element {
  const lines = useLiveView(lab, 'log', undefined) ?? [];
  const element = useRef<HTMLOListElement>(null);
  const following = useRef(true);
  useLayoutEffect(() => {
    if (following.current) element.current!.scrollTo(0, element.current!.scrollHeight);
  }, [lines]);
  const refused = lab.server.value === 'dead' && !file.unwritten.value;
  const badLine = refused ? /configuration file, at line (\d+)/.exec(lines.slice(-4).join('\n'))?.[1] : undefined;
  useLayoutEffect(() => {
    file.mark.value = badLine ? { line: Number(badLine), tone: 'problem', message: lines.at(-1) } : undefined;
  }, [badLine]);
  return (
    <section class="server-log" aria-labelledby="server-log-title">
      <h3 id="server-log-title">
        {lab.hasSeveralNodes.value
          ? t(`Log of ${lab.port.value} (UTC)`, `${lab.port.value} 로그 (UTC)`)
          : t('Server log (UTC)', '서버 로그 (UTC)')}
      </h3>
      <ol
        ref={element}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
        tabIndex={0}
        onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
          following.current = scrollHeight - scrollTop - clientHeight < 20;
        }}
      >
        {lines.map((line, at) => {
          const [, time, level = '#', message = line] = LOG_LINE.exec(line) ?? [];
          return (
            <li key={at} data-warning={level === '#'} title={line}>
              {time && <span class="muted">{time} </span>}
              {message}
            </li>
          );
        })}
      </ol>
    </section>
  );
}
