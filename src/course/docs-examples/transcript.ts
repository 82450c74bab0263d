/** A command of a pasted transcript, with what the author shows around it. */
export interface Entry {
  readonly line: string;
  /** As written, such as `redis>`. Empty if there is none. */
  readonly prompt: string;
  /** The blanks before the prompt. */
  readonly indent: string;
  /** The comment lines above it. */
  readonly comments: readonly string[];
  /** The comment at the end of its line. */
  readonly remark: string;
  readonly output: string[];
  /** Zero-based lines of the text: the command's, and each of its output's. */
  readonly at: number;
  readonly outputAt: number[];
}

export interface Transcript {
  readonly entries: readonly Entry[];
  /** The comments below the last command. */
  readonly closing: readonly string[];
}

const ADDRESS = String.raw`(?:redis )?(?:[\w.-]+|\[[\da-f:]+\]|::1):\d{1,5}|redis /\S+?|redis(?:-cli)?|valkey|not connected`;
const PROMPT = new RegExp(String.raw`^(?:(?:${ADDRESS})(?:\[\d+\])?(?:\(TX\))?(?:\(subscribed mode\))?>|>(?!>))`, 'i');
/** `redis-cli --cluster` asks before it acts, and the answer is typed on the same line. */
const QUESTION = /^[^"]*?(?:\(type 'yes' to accept\):|\(yes\/no\)\?)(?= +\w+$)/;
const SHELL = /^\$(?:\s|$)/;
/** The flags that only say where to connect. */
const REDIS_CLI = /^\$\s+redis-cli(?:\s+(?:-[hp]\s+\S+|-c|--no-raw))*(?:\s+|$)/;
const COMMENT = /^(?:#|\/\/)/;
const INFO_HEADING = /^# [A-Z]\w*$/;
/** What redis-cli says on its own account, such as how long a command blocked. */
const CHATTER = /^(?:\(\d+\.\d+s\)|Reading messages\.\.\..*)$/;
/** In a block without prompts, only the look of a line tells a reply from a command. */
const REPLY =
  /^(?:(?:OK|QUEUED|PONG)$|\(|\d+[)#~](?: |$)|"(?:[^"\\]|\\.)*"$|-> |(?:\.\.\.|…)$|-?[\d.]+$|Invalid argument)/;
const BARE_REPLIES: readonly (readonly [command: RegExp, reply: RegExp])[] = [
  [/^type\s/i, /^(?:none|string|list|set|zset|hash|stream|\w+-\w+)$/],
  [/^(?:cluster\s+)?info\b/i, /^[\w.|-]+:/],
  [/^client\s+(?:list|info)\b/i, /^id=/],
  [/^(?:bgsave|bgrewriteaof)\b/i, /^Background /],
];
/** A quoted string, or a run of anything else that is not blank. An open quote takes the rest of the line. */
const WORD = /(?:"(?:[^"\\]|\\.)*"?|'(?:\\'|[^'])*'?|[^\s"'])+/g;

export const wordsIn = (line: string): RegExpExecArray[] => [...line.matchAll(WORD)];

/** Reads redis-cli's prompts, commands and output, or a plain list of commands, however the text was saved. */
export function readTranscript(text: string): Transcript {
  // A web page that was copied leaves no-break spaces.
  const rows = text.split(/\r\n?|\n/).map((row) => row.replace(/^\uFEFF/, '').replace(/^[\s]+/, plainBlanks));
  const prompted = rows.some((row) => PROMPT.test(row.trim()) || REDIS_CLI.test(row.trim()));
  const entries: Entry[] = [];
  let comments: string[] = [];
  let open: Entry | undefined;
  for (const [at, row] of rows.entries()) {
    const content = row.trim();
    if (content === '' || CHATTER.test(content)) continue;
    if (COMMENT.test(content) && !(INFO_HEADING.test(content) && /^info\b/i.test(open?.line ?? ''))) {
      comments.push(content);
      continue;
    }
    const typed = typedIn(content, prompted, open);
    if (typed === undefined) {
      open?.output.push((row.startsWith(open.indent) ? row.slice(open.indent.length) : row).trimEnd());
      open?.outputAt.push(at);
    } else if (typed.rest === '') {
      open = undefined;
    } else {
      const indent = row.slice(0, row.length - row.trimStart().length);
      open = { ...withoutRemark(typed.rest), prompt: typed.prompt, indent, comments, output: [], at, outputAt: [] };
      entries.push(open);
      comments = [];
    }
  }
  return { entries, closing: comments };
}

const plainBlanks = (blanks: string): string => blanks.replaceAll('\u00a0', ' ');

/** What was typed on a line, unless it is output. Nothing is, at a bare prompt or for the shell. */
function typedIn(
  content: string,
  prompted: boolean,
  open: Entry | undefined,
): { prompt: string; rest: string } | undefined {
  if (content === '^C') return { prompt: open?.prompt ?? '', rest: ':cancel' };
  if (SHELL.test(content)) {
    const rest = REDIS_CLI.test(content) ? content.replace(REDIS_CLI, '') : '';
    return { prompt: '', rest: /^-[^-]/.test(rest) ? '' : rest };
  }
  const prompt = (PROMPT.exec(content) ?? QUESTION.exec(content))?.[0];
  if (prompt !== undefined) {
    const rest = content.slice(prompt.length).trim();
    return { prompt, rest: rest === '^C' ? ':cancel' : COMMENT.test(rest) ? '' : rest };
  }
  const answers = BARE_REPLIES.some(([command, reply]) => command.test(open?.line ?? '') && reply.test(content));
  return prompted || answers || REPLY.test(content) || COMMENT.test(content)
    ? undefined
    : { prompt: '', rest: content };
}

/** A lone `#` or `//` starts a comment, except in `SORT … GET #`. */
function withoutRemark(typed: string): { line: string; remark: string } {
  const words = wordsIn(typed);
  const sorts = /^sort/i.test(typed);
  const start = words.find(
    ([word], at) =>
      (word === '#' || word === '//') && at < words.length - 1 && !(sorts && /^get$/i.test(words[at - 1]![0])),
  )?.index;
  return { line: typed.slice(0, start).trimEnd(), remark: start === undefined ? '' : typed.slice(start) };
}
