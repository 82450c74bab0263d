#!/usr/bin/env node
import { Command } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { addReplCommand } from './repl.ts';
import { addServerCommand } from './server-command.ts';

const program = new Command('keydojo').description(manifest.description).version(manifest.version);

addReplCommand(program);
addServerCommand(program);

await program.parseAsync();
