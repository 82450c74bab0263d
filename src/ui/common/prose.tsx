import type { JSX } from 'preact';
import type { Html } from '../../course/lesson.ts';

// The only two places where text becomes markup. They take the course's own HTML, and never anything from a lab.

export function Prose({ html }: { readonly html: Html }): JSX.Element {
  return <div class="prose" dangerouslySetInnerHTML={{ __html: html }} />;
}

export function Phrase({ html = '' }: { readonly html: Html | undefined }): JSX.Element {
  return <span class="prose" dangerouslySetInnerHTML={{ __html: html }} />;
}

export function spokenText(html: Html = ''): string {
  return new DOMParser().parseFromString(html, 'text/html').body.textContent;
}
