// What `keydojo preview` adds to the page. It stands alone, since a course with problems may give no app to be part of.
const SCROLL_KEY = 'keydojo:preview-scroll';
const PANE = '.reading-scroll';
const PANEL_STYLE = `position: fixed; z-index: 100; inset: auto 0.75rem 0.75rem auto; box-sizing: border-box;
  width: min(44rem, 100vw - 1.5rem); max-height: 45vh; overflow: auto; padding: 0.6rem 0.9rem; border: 2px solid #f2867a;
  border-radius: 8px; background: #2b1614; color: #fff; font: 0.875rem system-ui, sans-serif`;

const shownVersion = document.currentScript!.dataset.version;
const panel = Object.assign(document.createElement('details'), { id: 'preview-problems', open: true, hidden: true });
const heading = panel.appendChild(document.createElement('summary'));
const list = panel.appendChild(Object.assign(document.createElement('pre'), { role: 'alert' }));
panel.style.cssText = PANEL_STYLE;
list.style.cssText = 'margin: 0.5rem 0 0; white-space: pre-wrap; overflow-wrap: anywhere; font-size: 0.8125rem';
document.body.append(panel);

const t = (en: string, ko: string): string => (document.documentElement.lang === 'ko' ? ko : en);

function show(title: string, text: string): void {
  heading.textContent = title;
  list.textContent = text;
  panel.hidden = text === '';
}

/** The address keeps the step, and the app keeps the work. This keeps how far the text was read. */
function reload(): void {
  sessionStorage.setItem(SCROLL_KEY, String(document.querySelector(PANE)?.scrollTop ?? scrollY));
  location.reload();
}

function restoreScroll(top: number): void {
  const observer = new MutationObserver(() => {
    if (document.querySelector('h1') === null) return;
    observer.disconnect();
    requestAnimationFrame(() => (document.querySelector(PANE) ?? window).scrollTo({ top, behavior: 'instant' }));
  });
  observer.observe(document.body, { childList: true, subtree: true });
}

function follow(): EventSource {
  const source = new EventSource('preview-events');
  source.onmessage = ({ data }) => {
    const { version, problems }: { version: string; problems: string } = JSON.parse(data);
    if (version === shownVersion) show(t('Problems in the course', '코스에서 발견한 문제'), problems);
    else reload();
  };
  source.onerror = () =>
    show(t('The preview has stopped. To go on, run:', '미리 보기가 멈췄습니다. 다시 실행하세요.'), 'keydojo preview');
  return source;
}

const savedTop = sessionStorage.getItem(SCROLL_KEY);
sessionStorage.removeItem(SCROLL_KEY);
if (savedTop !== null) restoreScroll(Number(savedTop));

// A browser opens only six connections to a server, so tabs in the background give theirs up.
let events = follow();
document.addEventListener('visibilitychange', () => {
  events.close();
  if (!document.hidden) events = follow();
});

export {};
