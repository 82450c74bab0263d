import { COURSE_FILES, type Lesson, type SearchDocument } from '../lesson.ts';
import type { Course } from './compile.ts';
import { plainText } from './markdown.ts';
import { withOfflineFiles } from './offline-files.ts';

/** The JSON files that a site serves a course from, by path. */
export function siteFiles({ index, lessons, glossary }: Course): Map<string, string> {
  const files = new Map<string, unknown>([
    [COURSE_FILES.index, index],
    [COURSE_FILES.glossary, glossary],
  ]);
  for (const language of index.languages) {
    const editions = lessons.map((lesson) => lesson.editions[language]);
    for (const edition of editions)
      files.set(COURSE_FILES.lesson(edition.id, language), { ...edition, courseVersion: index.version });
    files.set(COURSE_FILES.search(language), editions.flatMap(searchDocuments));
  }
  const texts = new Map([...files].map(([path, content]) => [path, JSON.stringify(content)]));
  return withOfflineFiles(texts, index, index.languages[0]!);
}

function searchDocuments({ id, title, steps }: Lesson): SearchDocument[] {
  return steps.map(({ heading, prose, exercise, text }) => {
    const parts = prose.map((block) =>
      block.kind === 'html' ? plainText(block.html) : block.entries.map(({ line }) => line).join(' '),
    );
    const words = [...parts, text.title, plainText(text.task), plainText(text.debrief)].join(' ').replace(/\s+/g, ' ');
    return { lesson: id, exercise: exercise.id, title, heading, text: words };
  });
}
