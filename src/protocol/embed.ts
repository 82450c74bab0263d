/** Marks the messages between a docs page and a sandbox's frame. Its value is the version of this protocol. */
export const STAMP = { keydojo: 1 } as const;

/** A sandbox as its author wrote it. */
export interface Source {
  readonly attributes: Readonly<Record<string, string>>;
  /** Of each code block inside it. */
  readonly texts: readonly string[];
}

export interface Reply {
  readonly command: string;
  readonly text: string;
  readonly error: boolean;
}

export type Request = { readonly type: 'run' | 'reset' | 'rest' } | { readonly type: 'enter'; readonly line: string };

export interface Show {
  readonly type: 'show';
  /** Changes when the sandboxes that share this server do, and all of them start again. */
  readonly serial: number;
  readonly sources: readonly Source[];
  /** Which of the sources this frame shows. */
  readonly index: number;
  readonly dark: boolean;
  readonly language: string;
}

/** What the frames of one server tell each other. The page keeps the last value of each key, and never looks inside. */
export interface Share {
  readonly type: 'share';
  readonly serial: number;
  readonly key: string;
  readonly value: unknown;
}

/**
 * A server is its log. One frame at a time runs it: that frame sends `claim`, the page asks the one before to `rest`,
 * and then answers `turn`. So frames need neither storage nor a way to reach each other.
 */
export type ToFrame = Show | Share | { readonly type: 'turn' } | (Request & { readonly id: number });

export type Happening =
  | { readonly type: 'run' | 'reset' }
  | { readonly type: 'reply'; readonly index: number; readonly reply: Reply }
  | { readonly type: 'passed'; readonly exercise: string };

export type ToPage =
  | { readonly type: 'ready' | 'claim' }
  | { readonly type: 'shown'; readonly heightPx: number }
  | { readonly type: 'problem'; readonly text: string }
  | { readonly type: 'done'; readonly id: number; readonly replies: readonly Reply[]; readonly failure: string }
  | Share
  | Happening;

type Fields = Readonly<Record<string, unknown>>;
type Shapes<Message extends { readonly type: string }> = Record<Message['type'], (fields: Fields) => boolean>;

const isFields = (value: unknown): value is Fields => typeof value === 'object' && value !== null;
const isText = (value: unknown): boolean => typeof value === 'string';
const isCount = (value: unknown): value is number => Number.isSafeInteger(value) && (value as number) >= 0;
const isListOf = (value: unknown, isItem: (item: unknown) => boolean): value is unknown[] =>
  Array.isArray(value) && Array.from(value).every(isItem);
const always = (): boolean => true;

const isReply = (value: unknown): boolean =>
  isFields(value) && isText(value.command) && isText(value.text) && typeof value.error === 'boolean';
const isSource = (value: unknown): boolean =>
  isFields(value) &&
  isListOf(value.texts, isText) &&
  isFields(value.attributes) &&
  Object.values(value.attributes).every(isText);
const isShare = ({ serial, key }: Fields): boolean => isCount(serial) && isText(key);
const isRequest = ({ id }: Fields): boolean => isCount(id);

const TO_FRAME: Shapes<ToFrame> = {
  show: ({ serial, sources, index, dark, language }) =>
    isCount(serial) &&
    isListOf(sources, isSource) &&
    isCount(index) &&
    index < sources.length &&
    typeof dark === 'boolean' &&
    isText(language),
  share: isShare,
  turn: always,
  run: isRequest,
  reset: isRequest,
  rest: isRequest,
  enter: (fields) => isRequest(fields) && isText(fields.line),
};

const TO_PAGE: Shapes<ToPage> = {
  ready: always,
  claim: always,
  shown: ({ heightPx }) => isCount(heightPx),
  problem: ({ text }) => isText(text),
  done: ({ id, replies, failure }) => isCount(id) && isListOf(replies, isReply) && isText(failure),
  share: isShare,
  run: always,
  reset: always,
  reply: ({ index, reply }) => isCount(index) && isReply(reply),
  passed: ({ exercise }) => isText(exercise),
};

function fits(shapes: Record<string, (fields: Fields) => boolean>, data: unknown): boolean {
  if (!isFields(data) || data.keydojo !== STAMP.keydojo || typeof data.type !== 'string') return false;
  return Object.hasOwn(shapes, data.type) && shapes[data.type]!(data);
}

export const isToFrame = (data: unknown): data is ToFrame => fits(TO_FRAME, data);
export const isToPage = (data: unknown): data is ToPage => fits(TO_PAGE, data);
