import { randomInt } from 'node:crypto';
import type { Command } from 'commander';
import type { Language } from '../catalog/localized.ts';
import type { Topology } from '../lab/topology.ts';
import { languageOption, topologyOption } from './options.ts';

export function addReplCommand(program: Command): void {
  program
    .command('cli')
    .description('open the REPL on a simulated server, or run the lines of standard input')
    .addOption(topologyOption())
    .addOption(languageOption())
    .action(runRepl);
}

async function runRepl({ lang, topology }: { readonly lang: Language; readonly topology: Topology }): Promise<void> {
  const [{ Lab }, { EMPTY_LOG, playgroundScenario }] = await Promise.all([
    import('../lab/lab.ts'),
    import('../lab/scenario.ts'),
  ]);
  const piped = !(process.stdin.isTTY && process.stdout.isTTY);
  // A script draws the same random members on every run.
  const scenario = playgroundScenario(piped ? 1 : randomInt(2 ** 31), Date.now(), 'UTC', topology);
  const lab = await Lab.start(scenario, EMPTY_LOG, { session: { piped } });
  const { converse } = await (piped ? import('./repl-pipe.ts') : import('./repl-tty.ts'));
  await converse(lab, lang);
}
