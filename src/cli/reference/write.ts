import { writeFileSync } from 'node:fs';
import { commandsPage, PAGE_FILE } from './page.ts';

writeFileSync(PAGE_FILE, await commandsPage());
