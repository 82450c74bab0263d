import '../styles/base.css';
import '../styles/controls.css';
import './guest.css';
import { render } from 'preact';
import { causeOf } from '../common/refusal.ts';
import { say } from '../preferences.ts';
import { Frame, FrameView } from './frame.tsx';
import { Host } from './host.ts';
import { readLink } from './link.ts';
import { keepToTheFrame } from './manners.ts';

const root = document.getElementById('sandbox')!;
const host = new Host(parent !== window && location.hash === '');
const frame = new Frame(host);

function reportToPage(): void {
  let last = '';
  const report = (): void => {
    const problem = frame.problem.peek();
    if (!problem && root.childElementCount === 0) return;
    const heightPx = Math.ceil(root.getBoundingClientRect().height);
    const message = problem
      ? ({ type: 'problem', text: say(problem) } as const)
      : ({ type: 'shown', heightPx } as const);
    const json = JSON.stringify([message, host.show.peek()]);
    if (json !== last) host.post(message);
    last = json;
  };
  // A frame that is hidden or out of sight gets no resize notices.
  new MutationObserver(report).observe(root, { subtree: true, childList: true, characterData: true, attributes: true });
  new ResizeObserver(report).observe(root);
  addEventListener('resize', report);
  host.show.subscribe(() => setTimeout(report));
}

function openLink(): void {
  try {
    const sources = [readLink(location.hash)];
    host.show.value = { type: 'show', serial: 0, sources, index: 0, dark: false, language: '' };
  } catch (error) {
    frame.problem.value = causeOf(error);
  }
  addEventListener('hashchange', () => location.reload());
}

if (parent !== window) keepToTheFrame();
render(<FrameView frame={frame} host={host} />, root);
if (host.scripted) {
  reportToPage();
  host.listen((request) => frame.serve(request));
} else {
  openLink();
}
