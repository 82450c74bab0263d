/** `npm run test:full` asks for the long runs. */
export const FULL = process.env.npm_lifecycle_event === 'test:full' || process.env.FULL === '1';
