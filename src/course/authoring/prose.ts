import { withoutRanges } from '../abridged.ts';
import type { Block, Transcript, TranscriptEntry } from '../lesson.ts';
import { type Fence, fencesOf, renderBlock } from './markdown.ts';
import type { Place, Report } from './problems.ts';

/** `> `, `2> `, `7002> ` or `2@7002> ` before a line, or `2<` before what client 2 prints later. */
const PROMPT = /^(?:(?<client>[1-4])|(?:(?<other>[1-4])@)?(?<port>70\d\d))?> (?<line>.+)$|^(?<later>[1-4])<$/;

export interface Prose {
  readonly blocks: readonly Block[];
  /** Where each transcript entry was written. */
  readonly places: ReadonlyMap<TranscriptEntry, Place>;
}

/** Markdown, in which each `redis` code block is a transcript that can be run. */
export function parseProse(source: string, start: Place, report: Report): Prose {
  const lines = source.split('\n');
  const blocks: Block[] = [];
  const places = new Map<TranscriptEntry, Place>();
  let next = 0;
  const addText = (end: number): void => {
    const html = renderBlock(lines.slice(next, end).join('\n'));
    if (html !== '') blocks.push({ kind: 'html', html });
  };
  for (const fence of fencesOf(source).filter(({ info }) => /^redis(\s|$)/i.test(info))) {
    addText(fence.from);
    blocks.push(parseTranscript(fence, { ...start, line: start.line + fence.from }, places, report));
    next = fence.to;
  }
  addText(lines.length);
  return { blocks, places };
}

function parseTranscript(
  { info, content }: Fence,
  start: Place,
  places: Map<TranscriptEntry, Place>,
  report: Report,
): Transcript {
  const entries: { client: number; port?: number; line: string | undefined; output: string; ranged?: string }[] = [];
  for (const [index, text] of content.trimEnd().split('\n').entries()) {
    const place = { ...start, line: start.line + index + 1 };
    const prompt = PROMPT.exec(text.trimEnd());
    const last = entries.at(-1);
    if (prompt !== null) {
      const { client, other, later, port, line } = prompt.groups!;
      entries.push({
        client: Number(client ?? other ?? later ?? 1),
        ...(port && { port: Number(port) }),
        line,
        output: '',
      });
      places.set(entries.at(-1)!, place);
    } else if (last !== undefined) {
      last.output = `${last.output}\n${text}`.replace(/^\n/, '').trimEnd();
    } else if (text.trim() !== '') {
      report(place, 'start each command with "> ", or with "2> " for a second client');
      break;
    }
  }
  for (const entry of entries.filter(({ output }) => output !== withoutRanges(output))) {
    entry.ranged = entry.output;
    entry.output = withoutRanges(entry.output);
  }
  const modelOnly = /^redis\s+model-only="(.+)"$/i.exec(info)?.[1];
  if (modelOnly === undefined && info.length > 'redis'.length)
    report(start, 'only model-only="the reason" may follow "redis"');
  return { kind: 'transcript', entries, modelOnly };
}
