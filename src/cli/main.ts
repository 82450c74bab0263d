#!/usr/bin/env node
import { Command } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { addServerCommand } from './server-command.ts';

const program = new Command('keydojo').description(manifest.description).version(manifest.version);

addServerCommand(program);

await program.parseAsync();
