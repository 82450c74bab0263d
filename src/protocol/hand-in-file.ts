import * as v from 'valibot';
import { type Cell, cellOf, type Grid } from './grid.ts';
import { distinctName, type HandIn, HandInSchema, IdSchema, NameSchema, type Outcome, type Words } from './hand-in.ts';

const FORMAT = 'keydojo-hand-in';
const VERSION = 1;
const MAX_MEGABYTES = 32;
export const MAX_HAND_INS = 5000;

const Envelope = v.object({ format: v.literal(FORMAT), version: v.number() });
const Content = v.object({
  course: v.string(),
  /** The id is random, and stays with the browser. It joins one learner's files, and parts two of the same name. */
  learner: v.object({ id: IdSchema, name: NameSchema }),
  /** Oldest first. */
  handIns: v.pipe(v.array(HandInSchema), v.maxLength(MAX_HAND_INS)),
});

/** What a learner sends the instructor when there is no server. */
export type HandInFile = v.InferOutput<typeof Content>;

export function writeHandInFile(content: HandInFile): string {
  return `${JSON.stringify({ format: FORMAT, version: VERSION, ...content }, undefined, 1)}\n`;
}

/** A browser's `File` is one. */
export interface NamedFile {
  readonly name: string;
  readonly size: number;
  text(): Promise<string>;
}

/** The file's content, or why it cannot be used. */
async function readHandInFile(course: string, file: NamedFile): Promise<HandInFile | Words> {
  if (file.size > MAX_MEGABYTES * 1_000_000)
    return { en: `It is larger than ${MAX_MEGABYTES} MB.`, ko: `${MAX_MEGABYTES} MB보다 큽니다.` };
  let data: unknown;
  try {
    data = JSON.parse((await file.text()).replace(/^\uFEFF/, ''));
  } catch (error) {
    if (!(error instanceof SyntaxError)) return { en: `It cannot be read: ${error}`, ko: `읽을 수 없습니다: ${error}` };
    return {
      en: 'It is not JSON in UTF-8. It may have been cut short.',
      ko: 'UTF-8로 된 JSON이 아닙니다. 중간에 잘렸을 수 있습니다.',
    };
  }
  if (!v.is(Envelope, data)) return { en: 'It is not a Keydojo hand-in file.', ko: 'Keydojo 제출 파일이 아닙니다.' };
  if (data.version !== VERSION) {
    return {
      en: `It has format ${data.version}, and this Keydojo reads ${VERSION}.`,
      ko: `파일 형식이 ${data.version}입니다. 이 Keydojo는 형식 ${VERSION}만 읽습니다.`,
    };
  }
  const content = v.safeParse(Content, data, { abortEarly: true });
  if (!content.success) {
    const path = v.getDotPath(content.issues[0])?.slice(0, 80);
    return { en: `It is damaged at ${path}.`, ko: `${path} 부분이 손상되었습니다.` };
  }
  if (content.output.course === course) return content.output;
  const other = content.output.course.slice(0, 80);
  return { en: `It belongs to another course, “${other}”.`, ko: `다른 코스(${other})의 파일입니다.` };
}

export interface Regrading {
  readonly course: string;
  /** All of the course's, in order. */
  readonly exercises: readonly string[];
  /** The columns. Absent: every exercise that someone handed in. */
  readonly chosen?: readonly string[];
  /** Called for one hand-in of a learner at a time, and for all learners at once. */
  grade(handIn: HandIn, learner: string): Promise<Outcome>;
}

export interface FileProblem {
  readonly file: string;
  readonly problem: Words;
}

interface Sender {
  readonly id: string;
  readonly name: string;
  readonly handIns: Map<string, HandIn>;
}

/** Regrades files into a grid. What cannot be used is left out and listed. */
export async function gridOfFiles(
  files: readonly NamedFile[],
  regrading: Regrading,
): Promise<{ grid: Grid; problems: FileProblem[] }> {
  const { senders, problems } = await collect(files, regrading);
  const cells = (await Promise.all(senders.map((sender) => cellsOf(sender, regrading)))).flat();
  const tried = new Set(cells.map(({ exercise }) => exercise));
  const exercises = regrading.chosen ?? regrading.exercises.filter((id) => tried.has(id));
  const learners = senders.map(({ id, name }) => ({ id, name, answers: {} }));
  return { grid: { exercises, learners, cells, questions: [] }, problems };
}

async function collect(
  files: readonly NamedFile[],
  { course, exercises }: Regrading,
): Promise<{ senders: Sender[]; problems: FileProblem[] }> {
  const known = new Set(exercises);
  const problems: FileProblem[] = [];
  const contents: HandInFile[] = [];
  for (const file of files) {
    const content = await readHandInFile(course, file);
    if ('en' in content) {
      problems.push({ file: file.name, problem: content });
      continue;
    }
    contents.push(content);
    const strangers = new Set(content.handIns.map(({ exercise }) => exercise).filter((id) => !known.has(id)));
    const list = [...strangers].slice(0, 10).join(', ');
    const problem = { en: `The course has no exercise ${list}.`, ko: `코스에 없는 연습 문제가 있습니다: ${list}` };
    if (strangers.size > 0) problems.push({ file: file.name, problem });
  }
  const senders = new Map<string, Sender>();
  // A learner's later file repeats their earlier one, so the shorter goes first, whatever they are called.
  for (const { learner, handIns } of contents.sort((a, b) => a.handIns.length - b.handIns.length)) {
    const key = `${learner.id} ${learner.name}`;
    const taken = [...senders.values()].map(({ name }) => name);
    const sender = senders.get(key) ?? {
      id: `${senders.size}`,
      name: distinctName(learner.name, taken),
      handIns: new Map(),
    };
    senders.set(key, sender);
    for (const handIn of handIns) if (known.has(handIn.exercise)) sender.handIns.set(handIn.id, handIn);
  }
  return { senders: [...senders.values()], problems };
}

async function cellsOf({ id, handIns }: Sender, { chosen, grade }: Regrading): Promise<Cell[]> {
  const cells: Cell[] = [];
  const all = [...handIns.values()];
  for (const exercise of new Set(all.map((handIn) => handIn.exercise))) {
    if (chosen?.includes(exercise) === false) continue;
    const attempts = [];
    for (const handIn of all)
      if (handIn.exercise === exercise) attempts.push({ ...handIn, outcome: await grade(handIn, id) });
    cells.push(cellOf(id, exercise, attempts));
  }
  return cells;
}
