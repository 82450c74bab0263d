import '@xterm/xterm/css/xterm.css';
import './terminal.css';
import type { JSX } from 'preact';
import { useId, useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { plainText } from '../../repl/render.ts';
import { typesOnTouchScreen } from '../common/touch.ts';
import type { TerminalProps } from './props.ts';
import { TEXT } from './text.ts';
import { TouchInput } from './touch-input.tsx';
import { Transcript } from './transcript.tsx';
import { XtermConsole } from './xterm-console.ts';

export type { TerminalProps };

const MAX_SPOKEN_CHARACTERS = 600;
const MAX_SPOKEN_OUTPUTS = 20;
const ANNOUNCEMENTS_KEPT = 5;

/** One client's terminal. It fills its parent, which must have a height. */
export function Terminal(props: TerminalProps): JSX.Element {
  const touch = useMemo(typesOnTouchScreen, []);
  const liveRegion = useRef<HTMLDivElement>(null);
  const announce = (text: string): void => addAnnouncement(liveRegion.current, text);
  useAnnouncedOutputs(props, announce);
  return (
    <div class="terminal-view" data-theme={props.theme} data-state={props.state}>
      <Transcript outputs={props.outputs} generation={props.generation} language={props.language} visible={touch} />
      {touch ? <TouchInput {...props} /> : <Screen terminal={props} announce={announce} />}
      <div ref={liveRegion} class="terminal-unseen" aria-live="polite" />
    </div>
  );
}

function Screen({
  terminal,
  announce,
}: {
  readonly terminal: TerminalProps;
  announce(text: string): void;
}): JSX.Element {
  const element = useRef<HTMLDivElement>(null);
  const xterm = useRef<XtermConsole | undefined>(undefined);
  const descriptionId = useId();
  useLayoutEffect(() => {
    xterm.current = new XtermConsole(element.current!, terminal, descriptionId, announce);
    return () => xterm.current?.dispose();
  }, []);
  // On every render, since `outputs` may grow in place.
  useLayoutEffect(() => xterm.current?.update(terminal));
  return (
    <>
      <div ref={element} class="terminal-screen" />
      <p id={descriptionId} hidden>
        {TEXT.description[terminal.language]}
      </p>
    </>
  );
}

/** Has new replies and notes read out. What a generation starts with is a replay, and stays silent. */
function useAnnouncedOutputs({ outputs, generation, language }: TerminalProps, announce: (text: string) => void): void {
  const heard = useRef({ generation, count: outputs.length });
  useLayoutEffect(() => {
    const fresh = heard.current.generation === generation ? outputs.slice(heard.current.count) : [];
    heard.current = { generation, count: outputs.length };
    const spoken = fresh.filter(({ kind }) => kind !== 'echo').slice(-MAX_SPOKEN_OUTPUTS);
    const texts = spoken.map((output) => {
      const text = plainText(output, language);
      return text.length > MAX_SPOKEN_CHARACTERS
        ? text.slice(0, MAX_SPOKEN_CHARACTERS) + TEXT.continues[language]
        : text;
    });
    if (texts.length > 0) announce(texts.join('\n'));
  });
}

// A new element each time, or the second of two equal replies would not be read.
function addAnnouncement(region: HTMLElement | null, text: string): void {
  if (region === null) return;
  region.appendChild(document.createElement('div')).textContent = text;
  if (region.childElementCount > ANNOUNCEMENTS_KEPT) region.firstElementChild?.remove();
}
