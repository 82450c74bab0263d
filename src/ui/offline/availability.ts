/** A preview and the development server reload the page themselves, and what they serve is not worth saving. */
export const isDraft = (): boolean =>
  import.meta.env.DEV || document.querySelector('script[src="preview.js"]') !== null;

/** Browsers withhold these on plain http, and some in a private window. */
export const canSave = (): boolean => 'serviceWorker' in navigator && 'caches' in window && 'locks' in navigator;
