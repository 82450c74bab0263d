import { randomInt } from 'node:crypto';
import { type Command, Option } from 'commander';
import { LANGUAGES, type Language } from '../catalog/localized.ts';

interface ReplFlags {
  readonly topology: string;
  readonly lang: Language;
}

export function addReplCommand(program: Command): void {
  program
    .command('cli')
    .description('open the REPL on a simulated server, or run the lines of standard input')
    .addOption(
      new Option('--topology <name>', 'the servers to run; only standalone is simulated')
        .choices(['standalone', 'replicated', 'sentinel', 'cluster'])
        .default('standalone'),
    )
    .addOption(
      new Option('--lang <language>', 'the language of hints and help')
        .choices(LANGUAGES)
        .default(/^ko(?![a-z])/.test(process.env.LANG ?? '') ? 'ko' : 'en', 'from LANG'),
    )
    .action(runRepl);
}

async function runRepl({ topology, lang }: ReplFlags, command: Command): Promise<void> {
  if (topology !== 'standalone') command.error(`error: the ${topology} topology is not simulated; use standalone`);
  const [{ Lab }, { EMPTY_LOG, playgroundScenario }] = await Promise.all([
    import('../lab/lab.ts'),
    import('../lab/scenario.ts'),
  ]);
  const piped = !(process.stdin.isTTY && process.stdout.isTTY);
  // A script draws the same random members on every run.
  const scenario = playgroundScenario(piped ? 1 : randomInt(2 ** 31), Date.now(), 'UTC');
  const lab = await Lab.start(scenario, EMPTY_LOG, { session: { piped } });
  const { converse } = await (piped ? import('./repl-pipe.ts') : import('./repl-tty.ts'));
  await converse(lab, lang);
}
