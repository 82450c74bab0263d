import { readFileSync } from 'node:fs';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { harmless } from '../repl/harmless.ts';
import { findCourse } from './course-folder.ts';
import { PAGE, requireBuilt } from './course-site.ts';
import { PREVIEW_SCRIPT } from './paths.ts';
import { Draft } from './preview-draft.ts';
import { fileAskedFor, listen, siteWith } from './serve.ts';

const WAITING_PAGE = '<!doctype html><html lang="en"><head><meta charset="utf-8"><title>Preview</title></head><body>';
/** A page on another site could otherwise point its own name at this port, and read the draft. */
const LOCAL_HOST = /^(localhost|127\.0\.0\.1)(:\d+)?$/i;

export async function preview(given: string | undefined, { port }: { port: number }): Promise<void> {
  requireBuilt();
  const pages = new Set<ServerResponse>();
  const draft = new Draft(findCourse(given), () => {
    console.log(harmless(draft.problems) || (draft.checking ? 'Checking…' : 'No problems.'));
    for (const page of pages) tell(page, draft);
  });
  const site = siteWith(() => withScript(draft));
  const respond = (request: IncomingMessage, response: ServerResponse): void => {
    const name = fileAskedFor(request);
    if (!LOCAL_HOST.test(request.headers.host ?? '')) response.writeHead(403).end('Open the preview on localhost.\n');
    else if (name === 'preview.js')
      response.writeHead(200, { 'Content-Type': 'text/javascript' }).end(readFileSync(PREVIEW_SCRIPT));
    else if (name === 'preview-events') {
      pages.add(response.on('close', () => pages.delete(response)));
      tell(response.writeHead(200, { 'Content-Type': 'text/event-stream', 'Cache-Control': 'no-store' }), draft);
    } else site(request, response);
  };
  console.log(`The preview is at ${await listen(respond, port)} and follows your changes (Ctrl+C stops it)`);
  draft.watch();
}

function tell(page: ServerResponse, { version, problems }: Draft): void {
  page.write(`retry: 500\ndata: ${JSON.stringify({ version, problems })}\n\n`);
}

function withScript({ files, version }: Draft): Map<string, string> {
  const script = `<script defer src="preview.js" data-version="${version}"></script>`;
  return new Map(files).set(PAGE, (files.get(PAGE) ?? WAITING_PAGE).replace('</head>', `${script}</head>`));
}
