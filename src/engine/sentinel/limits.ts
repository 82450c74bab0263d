/** Every tick visits each master, and every change rewrites the whole conf. */
export const MAX_MONITORED_MASTERS = 1000;

/** Epochs and milliseconds stay exact up to here, and a time this far ahead is still a date. */
export const MAX_SENTINEL_NUMBER = 10 ** 15 - 1;
