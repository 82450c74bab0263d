import { BadExample, goesBack, readGroup } from '../../course/docs-examples/example.ts';
import { cuesOf, outputsBySteps, play, printedBy, type Step } from '../../course/docs-examples/play.ts';
import { readTranscript } from '../../course/docs-examples/transcript.ts';
import { liveInputs } from '../../lab/log.ts';
import type { Log } from '../../lab/scenario.ts';
import type { Source } from '../../protocol/embed.ts';
import { Refusal } from '../common/refusal.ts';
import { LiveLab } from '../workbench/live-lab.ts';
import { driverOf, settled } from './driver.ts';
import { linkTo } from './link.ts';

/** The keys that a lab holds, and all that its clients were told. */
function outcomeOf(lab: LiveLab): string {
  const { clients, keyCounts } = lab.status.peek()!;
  return JSON.stringify([keyCounts, clients.map((_, at) => printedBy(lab.screens.outputsOf(at + 1)))]);
}

/** The lines of a log, with a `:wait` wherever the clock ran by itself. */
async function timedLines(lab: LiveLab): Promise<string[]> {
  const { inputs, endMs }: Log = lab.log;
  const again = new LiveLab({ scenario: lab.scenario });
  const lines: string[] = [];
  const enter = (line: string): Promise<void> => {
    lines.push(line);
    again.enter(line);
    return settled(again);
  };
  try {
    await settled(again);
    for (const { atMs, line } of [...liveInputs(inputs), { atMs: endMs, line: '' }]) {
      if (atMs > again.log.endMs) await enter(`:wait ${atMs - again.log.endMs}ms`);
      if (line.trim() !== '') await enter(line);
    }
    return lines;
  } finally {
    again.dispose();
  }
}

/** Runs lines as a sandbox would, so that the transcript shows what its readers will get. */
async function transcribe(
  attributes: Source['attributes'],
  lines: readonly string[],
): Promise<{ source: Source; outcome: string }> {
  const text = lines.map((line) => `> ${line}`).join('\n');
  const group = readGroup([{ attributes, texts: [text] }]);
  const [example] = group.examples;
  if (example instanceof BadExample) throw new Refusal(example.text.en, example.text.ko);
  const lab = new LiveLab({ scenario: group.scenario });
  try {
    await settled(lab);
    const steps: Step[] = [];
    for (const cue of cuesOf(group)) steps.push(await play(driverOf(lab), steps, cue));
    const rows = outputsBySteps(driverOf(lab), steps).flatMap((outputs, at) => [
      `> ${steps[at]!.line}`,
      ...printedBy(outputs).flatMap((printed) => printed.text.split(/\r?\n/)),
    ]);
    // A reply that looks like a prompt would become a command.
    const readsBack = readTranscript(rows.join('\n')).entries.length === steps.length;
    const shown = readsBack ? rows.filter((row) => row.trim() !== '').join('\n') : text;
    return { source: { attributes, texts: [shown] }, outcome: outcomeOf(lab) };
  } finally {
    lab.dispose();
  }
}

/** The plainest sandbox that reaches a lab's state. It names the seed and the times only if they made a difference. */
export async function sourceFor(lab: LiveLab): Promise<Source> {
  await lab.settled();
  const { topology = 'standalone', seed, epochMs } = lab.scenario;
  const attributes: Source['attributes'] = topology === 'standalone' ? {} : { topology };
  const lines = liveInputs(lab.log.inputs).map(({ line }) => line);
  const wanted = lab.started.peek() ? outcomeOf(lab) : undefined;
  const plain = await transcribe(
    attributes,
    lines.filter((line) => !goesBack(line)),
  );
  if (plain.outcome === wanted) return plain.source;
  if (lines.some(goesBack)) {
    throw new Refusal(
      'An example cannot hold a :rewind, and without it this lab would end differently. Share it as a link instead.',
      '예제에는 :rewind를 넣을 수 없고, 빼면 결과가 달라집니다. 대신 공유 링크를 쓰세요.',
    );
  }
  const exact = { ...attributes, seed: String(seed), time: new Date(epochMs).toISOString() };
  return (await transcribe(exact, await timedLines(lab))).source;
}

const escaped = (text: string): string => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');

/** The ways to put a sandbox on a page. `base` is any address beside `embed.js`. */
export function snippetsOf(source: Source, base: string): Record<'HTML' | 'Markdown' | 'iframe' | 'link', string> {
  const text = source.texts.join('\n');
  const attributes = Object.entries(source.attributes).map(([name, value]) => ` ${name}="${value}"`);
  const open = `<keydojo-sandbox${attributes.join('')}>`;
  const link = linkTo(source, base);
  const heightPx = Math.min(120 + 23 * text.split('\n').length, 600);
  return {
    HTML: `<script src="${new URL('embed.js', base)}" defer></script>\n${open}\n<pre><code>${escaped(text)}</code></pre>\n</keydojo-sandbox>`,
    Markdown: `${open}\n\n\`\`\`redis\n${text}\n\`\`\`\n\n</keydojo-sandbox>`,
    iframe: `<iframe src="${escaped(link)}" title="Redis example" width="100%" height="${heightPx}" loading="lazy"></iframe>`,
    link,
  };
}
