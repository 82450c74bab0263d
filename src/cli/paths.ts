import { fileURLToPath } from 'node:url';

// This code runs from src/cli or from dist/cli, and both are two levels down.
export const BUILT_IN_COURSE = fileURLToPath(new URL('../../lessons', import.meta.url));
export const BUILT_SITE = fileURLToPath(new URL('../../dist/site', import.meta.url));
