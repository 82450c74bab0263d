import MiniSearch from 'minisearch';
import { ALL_COMMANDS, type Command } from '../../catalog/commands.ts';
import type { Language } from '../../catalog/localized.ts';
import { SUMMARIES } from '../../catalog/summaries.ts';
import type { SearchDocument } from '../../course/lesson.ts';
import { displayName } from '../../repl/usage.ts';

const MAX_STEPS = 6;
const MAX_COMMANDS = 5;
const EXCERPT_BEFORE = 40;
const EXCERPT_LENGTH = 150;

export interface Results {
  /** The query is the start of a command's name, and so probably not a topic. */
  readonly namesCommand: boolean;
  readonly steps: readonly (SearchDocument & { readonly excerpt: string })[];
  readonly commands: readonly { readonly command: Command; readonly summary: string }[];
}

/** Korean joins particles and compounds to its words, so Hangul is cut into overlapping pairs of syllables. */
function tokenize(text: string): string[] {
  const words = text.normalize().match(/[가-힣]+|(?:(?![가-힣])[\p{L}\p{N}])+/gu) ?? [];
  return words.flatMap((word) =>
    /^[가-힣]{3,}$/.test(word) ? Array.from({ length: word.length - 1 }, (_, at) => word.slice(at, at + 2)) : [word],
  );
}

/** Finds items by their fields, the first of which counts most. */
function finder<T>(items: readonly T[], fieldsOf: (item: T) => { name: string; text: string }): (query: string) => T[] {
  const index = new MiniSearch({
    fields: ['name', 'text'],
    tokenize,
    searchOptions: { prefix: true, boost: { name: 4 } },
  });
  index.addAll(items.map((item, id) => ({ id, ...fieldsOf(item) })));
  return (query) => {
    const exact = index.search(query, { combineWith: 'AND' });
    // A typo, or a particle that the text does not have.
    const found = exact.length > 0 ? exact : index.search(query, { fuzzy: (term) => (term.length > 3 ? 0.25 : false) });
    return found.map(({ id }) => items[id]!);
  };
}

export function makeSearch(documents: readonly SearchDocument[], language: Language): (query: string) => Results {
  const summaryOf = (command: Command): string => SUMMARIES[command.name]?.[language] ?? '';
  const findSteps = finder(documents, ({ title, heading, text }) => ({ name: `${title} ${heading}`, text }));
  const findCommands = finder(
    ALL_COMMANDS.filter(({ record }) => !record.internal),
    (command) => ({ name: displayName(command), text: summaryOf(command) }),
  );
  return (query) => {
    const name = query.trim().toUpperCase();
    const closeness = (command: Command): number =>
      Number(displayName(command) === name) + Number(displayName(command).startsWith(name));
    const commands = findCommands(query).sort((a, b) => closeness(b) - closeness(a));
    return {
      namesCommand: commands.some((command) => closeness(command) > 0),
      steps: findSteps(query)
        .slice(0, MAX_STEPS)
        .map((step) => ({ ...step, excerpt: excerptOf(step.text, query) })),
      commands: commands.slice(0, MAX_COMMANDS).map((command) => ({ command, summary: summaryOf(command) })),
    };
  };
}

function excerptOf(text: string, query: string): string {
  const lower = text.toLowerCase();
  const hit =
    tokenize(query.toLowerCase())
      .map((term) => lower.indexOf(term))
      .find((at) => at >= 0) ?? 0;
  const start = hit > EXCERPT_BEFORE ? text.lastIndexOf(' ', hit - EXCERPT_BEFORE) + 1 : 0;
  const end = start + EXCERPT_LENGTH;
  return `${start > 0 ? '… ' : ''}${text.slice(start, end)}${end < text.length ? '…' : ''}`;
}
