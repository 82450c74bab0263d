// npm runs this to pack, and to install from git, which both need the whole build. After `npm ci`, the script that
// follows builds what it needs, and only the type checker misses a generated file.
import { execSync } from 'node:child_process';

const { npm_command: command, npm_config_ignore_scripts: ignoreScripts } = process.env;

// npm 10 runs it even for `npm pack --ignore-scripts`.
if (ignoreScripts !== 'true')
  execSync(command === 'ci' ? 'npm run build:guest' : 'npm run build', { stdio: 'inherit' });
