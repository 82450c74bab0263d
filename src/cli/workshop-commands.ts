import { type Command, InvalidArgumentError, Option } from 'commander';
import { languageOption, portOption } from './options.ts';

export function timeLimitOption(): Option {
  return new Option('--time-limit <seconds>', 'the longest that grading one answer may take')
    .default(60)
    .argParser((text) => {
      if (/^[1-9]\d{0,4}$/.test(text)) return Number(text);
      throw new InvalidArgumentError('A time limit is a whole number of seconds, from 1.');
    });
}

export function heapLimitOption(): Option {
  return new Option('--heap-limit <MB>', 'the most heap that grading one answer may take')
    .default(1024)
    .argParser((text) => {
      if (/^\d{2,5}$/.test(text) && Number(text) >= 64) return Number(text);
      throw new InvalidArgumentError('A heap limit is a whole number of MB, from 64 to 99999.');
    });
}

function parsePublicUrl(text: string): URL {
  if (!/^https?:\/\/[^?#@]+$/i.test(text) || !URL.canParse(text))
    throw new InvalidArgumentError('Give an address such as https://example.com/redis/, with no query or fragment.');
  return new URL(text.replace(/\/*$/, '/'));
}

function addHostName(name: string, names: readonly string[]): string[] {
  if (/^[\w.-]+$/.test(name)) return [...names, name];
  throw new InvalidArgumentError('Give a name alone, such as class.example.com, with no scheme or port.');
}

const dataOption = (): Option => new Option('--data <file>', "the room's SQLite file").default('workshop.sqlite');
const courseOption = (): Option => new Option('--course <folder>', 'a course other than the built-in one');
const csvOption = (): Option => new Option('--csv <file>', 'also write the results as CSV');
const agendaOption = (): Option =>
  new Option('--agenda <name>', 'a ready agenda (see "keydojo workshop agendas"), or lessons as a,b,c');

export function addWorkshopCommands(program: Command): void {
  const workshop = program.command('workshop').description('teach a class: the course, a live dashboard and results');
  workshop
    .command('start', { isDefault: true })
    .description('open the room, or resume the one in the data file (the default)')
    .option('--host [address]', 'open the room to the network: on every address, or on this one (default: loopback)')
    .addOption(portOption(4380))
    .addOption(dataOption())
    .option('--new', 'set the stored room aside and open a new one, with new links')
    .addOption(agendaOption())
    .addOption(courseOption())
    .option('--public-url <url>', 'the address under which a proxy offers the room', parsePublicUrl)
    .option('--allow-host <name>', 'a further host name of this machine; may be repeated', addHostName, [])
    .option('--site <folder>', 'a built site other than the one that comes with Keydojo')
    .addOption(timeLimitOption())
    .addOption(heapLimitOption())
    .action(async (options) => (await import('./workshop.ts')).startWorkshop(options));
  workshop
    .command('agendas')
    .description("print a course's agendas with their timings and talking points")
    .argument('[name]', 'one agenda in full (default: list them)')
    .addOption(courseOption())
    .addOption(languageOption())
    .action(async (name, options) => (await import('./workshop-course.ts')).printAgendas(name, options));
  workshop
    .command('results')
    .description('print the results of a room that is not running')
    .addOption(dataOption())
    .addOption(courseOption())
    .addOption(csvOption())
    .addOption(timeLimitOption())
    .addOption(heapLimitOption())
    .action(async (options) => (await import('./workshop.ts')).printResults(options));
  workshop
    .command('delete')
    .description('erase a room that is not running')
    .addOption(dataOption())
    .action(async (options) => (await import('./workshop.ts')).deleteRoom(options));
  workshop
    .command('regrade')
    .description('regrade a folder of hand-in files; exit 1: some could not be used')
    .argument('<folder>')
    .addOption(agendaOption())
    .addOption(courseOption())
    .addOption(csvOption())
    .addOption(timeLimitOption())
    .addOption(heapLimitOption())
    .action(async (folder, options) => {
      process.exitCode = await (await import('./workshop-regrade.ts')).regrade(folder, options);
    });
  // Run with no subcommand, the workshop takes the options of `start`, so its help shows them too.
  workshop.addHelpText('after', () => `\n${workshop.commands[0]!.helpInformation()}`);
}
