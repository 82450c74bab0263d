#!/usr/bin/env node
import { Command, Option } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { TOPOLOGIES } from '../lab/topology.ts';
import { addCourseCommands } from './course-commands.ts';
import { languageOption, portOption, seedOption } from './options.ts';
import { addReplCommand } from './repl.ts';
import { addServerCommand } from './server-command.ts';
import { UsageError } from './usage-error.ts';
import { addWorkshopCommands, heapLimitOption, timeLimitOption } from './workshop-commands.ts';

const COULD_NOT_RUN = 2;

const program = new Command('keydojo').description(manifest.description).version(manifest.version);

// For `grade` and `check`, exit code 1 is a verdict, so a mistyped option must not give it.
const exitApartFromVerdicts = ({ exitCode }: { exitCode: number }): never =>
  process.exit(exitCode === 0 ? 0 : COULD_NOT_RUN);

program
  .command('serve', { isDefault: true })
  .description('serve the course on localhost (the default)')
  .addOption(portOption(4379))
  .option('--course <folder>', 'a course other than the built-in one')
  .action(async (options) => (await import('./serve.ts')).serveSite(options));

addReplCommand(program);
addServerCommand(program);
addWorkshopCommands(program);
addCourseCommands(program);

program
  .command('grade')
  .description('grade an answer; exit 0: passed, 1: not passed, 2: could not be graded')
  .argument('<exercise-id>')
  .argument('<file>', 'the answer')
  .option('--json', 'print the verdict as JSON')
  .option('--course <folder>', 'a course other than the built-in one')
  .addOption(seedOption())
  .addOption(timeLimitOption())
  .addOption(heapLimitOption())
  .addOption(languageOption())
  .exitOverride(exitApartFromVerdicts)
  .action(async (exerciseId, file, options) => {
    process.exitCode = await (await import('./grade.ts')).grade(exerciseId, file, options);
  });

program
  .command('check')
  .description(
    'prove a course, or the transcripts in any Markdown; exit 0: sound, 1: has problems, 2: could not be checked',
  )
  .argument(
    '[path...]',
    'Markdown files or folders, courses or lessons (default: the course here, else the built-in one)',
  )
  .option('--write', 'rewrite stale output in Markdown')
  .option('--separate', 'give each plain redis block its own server, as embed.js?upgrade=separate does')
  .addOption(new Option('--topology <name>', 'of the plain redis blocks').choices(TOPOLOGIES))
  .exitOverride(exitApartFromVerdicts)
  .action(async (paths, options) => {
    process.exitCode = await (await import('./check.ts')).check(paths, options);
  });

program
  .command('embed')
  .description("copy the docs sandbox's files into a site, to host them yourself")
  .argument('<folder>', 'such as docs/public/keydojo')
  .option('--exercises', "include the course's exercises, and the code editor")
  .action(async (folder, options) => (await import('./embed-assets.ts')).copyAssets(folder, options));

/** Left to commander, a mistyped subcommand would count as an argument of the default one. */
function requireKnownSubcommand(word = ''): void {
  const names = program.commands.map((command) => command.name());
  if (/^[^-]/.test(word) && word !== 'help' && !names.includes(word))
    throw new UsageError(`there is no subcommand '${word}'; choose one of ${names.join(', ')}`);
}

try {
  requireKnownSubcommand(process.argv[2]);
  await program.parseAsync();
} catch (error) {
  // What the system refuses, such as a folder that may not be written, is for the user to put right too.
  if (!(error instanceof UsageError || (error instanceof Error && 'syscall' in error))) throw error;
  program.error(`error: ${error.message}`, { exitCode: COULD_NOT_RUN });
}
