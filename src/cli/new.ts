import { randomBytes } from 'node:crypto';
import { lstatSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import * as v from 'valibot';
import { stringify } from 'yaml';
import { LANGUAGES, type Language, type Localized } from '../catalog/localized.ts';
import { COURSE_FILE } from '../course/authoring/compile.ts';
import { id as idSchema } from '../course/authoring/fields.ts';
import { describeProblems, findCourse, readCourse } from './course-folder.ts';
import { filesUnder, requireBuilt, SITE_FOLDER } from './course-site.ts';
import { BUILT_TYPES, TEMPLATES } from './paths.ts';
import { UsageError } from './usage-error.ts';

const FIRST_CHAPTER = 'basics';
const FIRST_LESSON = 'first-lesson';
const ORDER_STEP = 10;
const TYPES_FOLDER = '.keydojo-types';

type Files = [path: string, text: string][];

interface LessonPlan {
  readonly id: string;
  readonly chapter: string;
  readonly order: number;
  readonly languages: readonly Language[];
  readonly code: boolean;
  /** In place of the example's own. */
  readonly title?: string;
}

interface CourseOptions {
  readonly lang: Language | 'both';
  readonly title?: string;
  readonly code?: boolean;
}

interface LessonOptions {
  readonly course?: string;
  readonly chapter?: string;
  readonly code?: boolean;
}

export function newCourse(folder: string, { lang, title, code = false }: CourseOptions): void {
  const languages = lang === 'both' ? LANGUAGES : [lang];
  const lesson = { id: FIRST_LESSON, chapter: FIRST_CHAPTER, order: ORDER_STEP, languages, code };
  refuseExisting(folder, [COURSE_FILE, FIRST_LESSON]);
  create(folder, [
    [COURSE_FILE, outline(path.basename(path.resolve(folder)), lang, title)],
    ...lessonFiles(lesson),
    ...unlessPresent(folder, '.gitignore', [['.gitignore', `node_modules/\n${SITE_FOLDER}/\nworkshop*.sqlite*\n`]]),
    ...(code ? editorFiles(folder) : []),
  ]);
  console.log(`Created a course in ${folder}, with the lesson ${FIRST_LESSON}. In that folder:
  keydojo preview          shows it as you write
  keydojo new lesson <id>  adds a lesson
  keydojo check            proves its transcripts and answers
  keydojo build            makes the site`);
}

export function newLesson(id: string, { course: given, chapter: named, code = false }: LessonOptions): void {
  if (!v.is(idSchema, id)) throw new UsageError("a lesson's id is lower-case words joined by hyphens, as in hot-keys");
  const folder = findCourse(given);
  const { course, problems } = readCourse(folder);
  if (course === undefined) throw new UsageError(describeProblems(folder, problems));
  const chapter = named ?? course.lessons.at(-1)?.chapter ?? course.chapterIds[0];
  if (chapter === undefined || !course.chapterIds.includes(chapter))
    throw new UsageError(`name one of the chapters of ${COURSE_FILE}: ${course.chapterIds.join(', ') || 'add one'}`);
  const orders = course.lessons.filter((lesson) => lesson.chapter === chapter).map(({ order }) => order);
  const lesson = { id, chapter, order: Math.max(0, ...orders) + ORDER_STEP, languages: course.index.languages, code };
  refuseExisting(folder, [id]);
  const title = id.charAt(0).toUpperCase() + id.slice(1).replaceAll('-', ' ');
  create(folder, [...lessonFiles({ ...lesson, title }), ...(code ? editorFiles(folder) : [])]);
  console.log(`Created ${path.join(folder, id)}, at the end of the chapter ${chapter}.`);
}

function outline(name: string, lang: CourseOptions['lang'], title = name): string {
  const words = (text: Localized): Localized | string => (lang === 'both' ? text : text[lang]);
  const slug = name.toLowerCase().match(/[a-z][a-z0-9]*/g) ?? ['course'];
  const fields = {
    format: 1,
    // Two authors may well pick the same name, and both serve it on localhost.
    id: [...slug, randomBytes(3).toString('hex')].join('-'),
    language: lang === 'both' ? undefined : lang,
    title: words({ en: title, ko: title }),
    summary: words({ en: 'Say here what the course teaches.', ko: '이 코스에서 배우는 내용을 여기에 적으세요.' }),
    chapters: [
      {
        id: FIRST_CHAPTER,
        title: words({ en: 'Basics', ko: '기초' }),
        summary: words({ en: 'Keys and their lifetimes.', ko: '키와 키의 수명을 알아봅니다.' }),
      },
    ],
  };
  return `# Learners' progress is stored under the id, so keep it once you have taught the course.\n${stringify(fields)}`;
}

function lessonFiles({ id, chapter, order, languages, code, title }: LessonPlan): Files {
  const template = (part: string, name: string): string =>
    readFileSync(path.join(TEMPLATES, part, name), 'utf8')
      .replaceAll('__LESSON__', id)
      .replace(/^title: .*\n/m, (line) => (title === undefined ? line : stringify({ title })))
      .replace('__CHAPTER__', chapter)
      .replace('__ORDER__', String(order));
  const texts = ['lesson.yaml', ...languages.map((language) => `${language}.md`)].map((name): Files[number] => [
    `${id}/${name}`,
    template('lesson', name) + (code ? template('code', name).replace(/^exercises:/, '') : ''),
  ]);
  return code ? [...texts, ...copied(path.join(TEMPLATES, 'code/exercise'), `${id}/${id}-count`)] : texts;
}

function copied(source: string, target: string): Files {
  return filesUnder(source).map((name) => [`${target}/${name}`, readFileSync(path.join(source, name), 'utf8')]);
}

/** The types are copied, so that an editor finds them wherever Keydojo is installed. */
function editorFiles(folder: string): Files {
  requireBuilt(BUILT_TYPES);
  return [
    ...unlessPresent(folder, TYPES_FOLDER, copied(BUILT_TYPES, TYPES_FOLDER)),
    ...unlessPresent(folder, 'tsconfig.json', copied(path.join(TEMPLATES, 'editor'), '.')),
  ];
}

const isTaken = (file: string): boolean => lstatSync(file, { throwIfNoEntry: false }) !== undefined;

const unlessPresent = (folder: string, name: string, files: Files): Files =>
  isTaken(path.join(folder, name)) ? [] : files;

function refuseExisting(folder: string, names: readonly string[]): void {
  const taken = names.map((name) => path.join(folder, name)).find(isTaken);
  if (taken !== undefined) throw new UsageError(`${taken} already exists; nothing was written`);
}

function create(folder: string, files: Files): void {
  for (const [name, text] of files) {
    const file = path.join(folder, name);
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(file, text, { flag: 'wx' });
  }
}
