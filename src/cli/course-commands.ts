import { type Command, Option } from 'commander';
import { LANGUAGES } from '../catalog/localized.ts';
import { languageOption, portOption } from './options.ts';

const FOLDER = "the course's folder (default: the course that you are in)";
const CODE = 'include a code exercise, and types for your editor';

export function addCourseCommands(program: Command): void {
  const create = program.command('new').description('start a course of your own, or add a lesson to it');
  create
    .command('course')
    .description('start a course, with one example lesson')
    .argument('<folder>')
    .addOption(
      new Option('--lang <language>', 'what it is written in')
        .choices([...LANGUAGES, 'both'])
        .default(languageOption().defaultValue, 'from LANG'),
    )
    .option('--title <text>', "the course's title (default: the folder's name)")
    .option('--code', CODE)
    .action(async (folder, options) => (await import('./new.ts')).newCourse(folder, options));
  create
    .command('lesson')
    .description('add an example lesson, to make your own')
    .argument('<id>', 'lower-case words joined by hyphens')
    .option('--course <folder>', FOLDER)
    .option('--chapter <id>', 'one from course.yaml (default: that of the last lesson)')
    .option('--code', CODE)
    .action(async (id, options) => (await import('./new.ts')).newLesson(id, options));
  program
    .command('preview')
    .description('show your course on localhost, reloaded and checked as you save')
    .argument('[folder]', FOLDER)
    .addOption(portOption(4381))
    .action(async (folder, options) => (await import('./preview.ts')).preview(folder, options));
  program
    .command('build')
    .description('write your course as a static site')
    .argument('[folder]', FOLDER)
    .option('--out <folder>', "where to write it (default: _site in the course's folder)")
    .action(async (folder, options) => (await import('./build.ts')).build(folder, options));
}
