import { effect, signal, untracked } from '@preact/signals';
import type { JSX } from 'preact';
import type { Localized } from '../../catalog/localized.ts';
import { BadExample, type Example, readGroup } from '../../course/docs-examples/example.ts';
import type { Reply, Request, Show } from '../../protocol/embed.ts';
import { Announcer } from '../common/announcer.tsx';
import { Notice } from '../common/notice.tsx';
import { causeOf, Refusal } from '../common/refusal.ts';
import { chooseLanguage, chooseTheme, say } from '../preferences.ts';
import type { Content, Host } from './host.ts';
import { Notebook } from './notebook.ts';
import { NotebookView } from './notebook-view.tsx';

export interface Opened {
  readonly content: Content;
  view(example: Example): JSX.Element;
}

/** Keeps what the frame shows in step with what the page asks for. */
export class Frame {
  readonly example = signal<Example | undefined>(undefined);
  readonly opened = signal<Opened | undefined>(undefined);
  readonly problem = signal<Localized | undefined>(undefined);
  private readonly host: Host;
  private opening: { readonly key: string; readonly result: Promise<Opened> } | undefined;

  constructor(host: Host) {
    this.host = host;
    effect(() => {
      const show = host.show.value;
      if (show) untracked(() => this.follow(show));
    });
  }

  async serve(request: Request): Promise<readonly Reply[]> {
    if (this.opening === undefined) throw new Error('The page has not said what to show.');
    return (await this.opening.result).content.serve(request);
  }

  private follow(show: Show): void {
    const group = readGroup(show.sources);
    const example = group.examples[show.index]!;
    const sound = example instanceof BadExample ? undefined : example;
    const language = show.sources[show.index]!.attributes.lang ?? show.language;
    chooseLanguage(language === '' ? undefined : /^ko\b/i.test(language) ? 'ko' : 'en');
    chooseTheme(sound?.theme ?? (this.host.scripted ? (show.dark ? 'dark' : 'light') : undefined));
    this.example.value = sound;
    const key = JSON.stringify([show.serial, example instanceof BadExample && example.message]);
    if (key === this.opening?.key) return;
    const open = async (): Promise<Opened> => {
      if (example instanceof BadExample) throw new Refusal(example.text.en, example.text.ko);
      if (example.exercise !== undefined)
        return (await import('./exercise.tsx')).openExercise(this.host, example.exercise);
      const notebook = new Notebook(this.host, show, group, example);
      return {
        content: notebook,
        view: ({ panels }) => <NotebookView key={key} notebook={notebook} panels={panels} />,
      };
    };
    this.replace(key, open());
  }

  private replace(key: string, result: Promise<Opened>): void {
    this.opening?.result.then(({ content }) => content.dispose()).catch(() => {});
    this.opening = { key, result };
    const settle = (opened: Opened | undefined, problem: Localized | undefined): void => {
      if (this.opening?.result !== result) return;
      this.opened.value = opened;
      this.problem.value = problem;
    };
    result.then(
      (opened) => settle(opened, undefined),
      (error) => settle(undefined, causeOf(error)),
    );
  }
}

export function FrameView({ frame, host }: { readonly frame: Frame; readonly host: Host }): JSX.Element | null {
  const [example, opened, problem] = [frame.example.value, frame.opened.value, frame.problem.value];
  if (problem) {
    const show = host.show.value;
    return (
      <>
        <Notice tone="problem" banner>
          Keydojo: {say(problem)}
        </Notice>
        <pre class="cells">{show?.sources[show.index]?.texts}</pre>
      </>
    );
  }
  if (!example || !opened) return null;
  return (
    <main class="sandbox" data-fills={example.fixedHeight || !host.scripted}>
      {opened.view(example)}
      <Announcer />
    </main>
  );
}
