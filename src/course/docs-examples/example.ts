import { splitControl } from '../../lab/controls/control.ts';
import { LANGUAGES, type Language, type Localized } from '../../lab/language.ts';
import { playgroundScenario, type Scenario } from '../../lab/scenario.ts';
import { TOPOLOGIES, type Topology } from '../../lab/topology.ts';
import { readTranscript, type Transcript, wordsIn } from './transcript.ts';

/** Every server starts from the same seed and time, so the page prints what the checker saw. */
const USUAL_SEED = 1;
const USUAL_TIME = '2026-01-01T00:00:00Z';
const LAST_TIME_MS = Date.UTC(2200, 0);
const MAX_CHARACTERS = 200_000;
const MAX_COMMANDS = 1000;

const PANEL_IDS = ['keys', 'slots', 'topology', 'traffic'];
const ATTRIBUTES = 'name setup topology seed time panels exercise lang theme height assets'.split(' ');
/** Those of HTML itself, of site generators and of frameworks. */
const FOREIGN_ATTRIBUTE =
  /[^a-z]|^on|^(?:id|class|classname|style|title|slot|part|hidden|inert|dir|role|tabindex|translate|markdown|key|ref)$/;

/** A sandbox as its author wrote it: its attributes, and the text of each code block inside. */
export interface Source {
  readonly attributes: Readonly<Record<string, string>>;
  readonly texts: readonly string[];
}

export interface Example extends Transcript {
  readonly setup: readonly string[];
  readonly panels: readonly string[];
  readonly exercise: string | undefined;
  readonly language: Language | undefined;
  readonly theme: 'light' | 'dark' | undefined;
  readonly fixedHeight: boolean;
}

/** Why a sandbox stays a plain code block. */
export class BadExample extends Error {
  readonly text: Localized;

  constructor(en: string, ko: string) {
    super(en);
    this.text = { en, ko };
  }
}

/** The sandboxes that share one server. A bad one takes no part. */
export interface Group {
  readonly scenario: Scenario;
  readonly examples: readonly (Example | BadExample)[];
}

interface Server {
  topology?: Topology;
  seed?: number;
  time?: number;
}

export function readGroup(sources: readonly Source[]): Group {
  let server: Server = {};
  const examples = sources.map((source) => {
    try {
      const example = readExample(source);
      server = agreed(server, readServer(source.attributes));
      return example;
    } catch (error) {
      if (error instanceof BadExample) return error;
      throw error;
    }
  });
  const { topology, seed = USUAL_SEED, time = Date.parse(USUAL_TIME) } = server;
  return { scenario: playgroundScenario(seed, time, 'UTC', topology), examples };
}

/** In the middle of an example, these would take away the lines above. */
export const goesBack = (line: string): boolean => [':undo', ':reset', ':rewind'].includes(splitControl(line)[0]);

function readExample({ attributes, texts }: Source): Example {
  const { setup = '', panels = '', exercise, lang, theme, height = 'auto' } = attributes;
  const unknown = Object.keys(attributes).find((name) => !ATTRIBUTES.includes(name) && !FOREIGN_ATTRIBUTE.test(name));
  if (unknown !== undefined) {
    const known = ATTRIBUTES.join(', ');
    throw new BadExample(
      `there is no attribute "${unknown}". There are ${known}.`,
      `"${unknown}" 속성은 없습니다. 쓸 수 있는 속성: ${known}`,
    );
  }
  if (!/^(?:auto|[1-9]\d{0,3}(?:\.\d+)?(?:px|r?em|vh)?)$/i.test(height.trim()))
    throw badValue('height', height, 'auto, 320, 320px, 20rem');
  if (exercise !== undefined) requireAlone(attributes);
  const transcript = readBlock(texts, setup);
  if (transcript.entries.some(({ line }) => goesBack(line))) {
    throw new BadExample(
      'an example cannot hold :undo, :reset or :rewind. For a fresh server, use a sandbox with another name.',
      '예제에는 :undo, :reset, :rewind를 넣을 수 없습니다. 새 서버가 필요하면 name이 다른 샌드박스를 쓰세요.',
    );
  }
  const chosenTheme = theme === undefined ? 'auto' : oneOf('theme', theme, ['auto', 'light', 'dark']);
  return {
    ...transcript,
    setup: setupLines(setup),
    panels: [...new Set(panels.match(/[^\s,]+/g)?.map((id) => oneOf('panels', id, PANEL_IDS)))],
    exercise: exercise?.trim(),
    language: lang === undefined ? undefined : oneOf('lang', lang.split('-')[0]!, LANGUAGES),
    theme: chosenTheme === 'auto' ? undefined : chosenTheme,
    fixedHeight: /\d/.test(height),
  };
}

function readBlock(texts: readonly string[], setup: string): Transcript {
  if (texts.length > 1) {
    throw new BadExample(
      `a sandbox wraps one code block, and this has ${texts.length}. Give each its own, with the same name.`,
      `샌드박스에는 코드 블록을 하나만 넣을 수 있는데 ${texts.length}개가 있습니다. 블록마다 name이 같은 샌드박스로 감싸세요.`,
    );
  }
  const [text = ''] = texts;
  const transcript = text.length + setup.length > MAX_CHARACTERS ? undefined : readTranscript(text);
  if (transcript !== undefined && transcript.entries.length <= MAX_COMMANDS) return transcript;
  throw new BadExample(
    'the example is too long. The limit is 1,000 commands and 200,000 characters.',
    '예제가 너무 깁니다. 한도는 명령 1,000개, 200,000자입니다.',
  );
}

/** A tag that spans lines upsets some Markdown parsers, so a lone `;` parts commands too. */
function setupLines(setup: string): string[] {
  return readTranscript(setup).entries.flatMap(({ line }) => {
    const cuts = wordsIn(line).flatMap(({ 0: word, index }) => (word === ';' ? index : []));
    return [-1, ...cuts].map((cut, at) => line.slice(cut + 1, cuts[at]).trim()).filter(Boolean);
  });
}

function requireAlone(attributes: Source['attributes']): void {
  const clash = ['name', 'setup', 'topology', 'seed', 'time'].find((name) => name in attributes);
  if (clash === undefined) return;
  throw new BadExample(
    `an exercise brings its own server, so it cannot have "${clash}".`,
    `exercise는 자체 서버를 쓰므로 "${clash}" 속성과 함께 쓸 수 없습니다.`,
  );
}

function readServer({ topology, seed, time }: Source['attributes']): Server {
  const server: Server = {};
  if (topology !== undefined) server.topology = oneOf('topology', topology, TOPOLOGIES);
  if (seed !== undefined) {
    server.seed = Number(seed);
    if (!/^\d+$/.test(seed.trim()) || server.seed >= 2 ** 32) throw badValue('seed', seed, '0 … 4294967295');
  }
  if (time !== undefined) {
    // Without its zone, a time would differ from reader to reader.
    server.time = /^\d{4}-\d\d-\d\d(?:T[\d:.]+(?:Z|[+-]\d\d:\d\d))?$/.test(time) ? Date.parse(time) : -1;
    if (!(server.time >= 0 && server.time <= LAST_TIME_MS)) throw badValue('time', time, `2026-01-01, ${USUAL_TIME}`);
  }
  return server;
}

function agreed(earlier: Server, own: Server): Server {
  const clash = (['topology', 'seed', 'time'] as const).find(
    (name) => name in earlier && name in own && earlier[name] !== own[name],
  );
  if (clash === undefined) return { ...earlier, ...own };
  throw new BadExample(
    `an earlier sandbox with this name has another "${clash}", and they share one server.`,
    `name이 같은 앞쪽 샌드박스와 "${clash}" 값이 다릅니다. 두 샌드박스는 서버 하나를 함께 씁니다.`,
  );
}

function oneOf<const T extends string>(name: string, written: string, values: readonly T[]): T {
  const value = values.find((each) => each === written.trim().toLowerCase());
  if (value === undefined) throw badValue(name, written, values.join(', '));
  return value;
}

function badValue(name: string, written: string, valid: string): BadExample {
  const attribute = `${name}="${written.slice(0, 60)}"`;
  return new BadExample(
    `${attribute} is not valid. Valid values: ${valid}.`,
    `${attribute} 값이 올바르지 않습니다. 올바른 값: ${valid}`,
  );
}
