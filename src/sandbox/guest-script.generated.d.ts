/** `guest/main.ts` with ioredis, as one script. `npm run build:guest` makes it. */
export const GUEST_SCRIPT: string;
