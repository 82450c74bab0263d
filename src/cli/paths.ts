import { fileURLToPath } from 'node:url';

// This code runs from src/cli or from dist/cli, and both are two levels down.
export const BUILT_IN_COURSE = fileURLToPath(new URL('../../lessons', import.meta.url));
export const BUILT_SITE = fileURLToPath(new URL('../../dist/site', import.meta.url));
export const BUILT_TYPES = fileURLToPath(new URL('../../dist/types', import.meta.url));
export const PREVIEW_SCRIPT = fileURLToPath(new URL('../../dist/cli/preview-page.js', import.meta.url));
export const TEMPLATES = fileURLToPath(new URL('../../templates', import.meta.url));
