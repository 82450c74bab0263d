/**
 * In a frame, `scrollIntoView` and `focus` also move the page around it. Panels and editors call both, so here they
 * are confined to the frame once, for all of them.
 */
export function keepToTheFrame(): void {
  const { focus } = HTMLElement.prototype;
  HTMLElement.prototype.focus = function (): void {
    if (!document.hasFocus() && !document.documentElement.matches(':hover')) return;
    focus.call(this, { preventScroll: true });
    reveal(this);
  };
  Element.prototype.scrollIntoView = function (): void {
    reveal(this);
  };
}

function reveal(element: Element): void {
  for (let box = element.parentElement; box !== null; box = box.parentElement) {
    const [inner, outer] = [element.getBoundingClientRect(), box.getBoundingClientRect()];
    if (/auto|scroll/.test(getComputedStyle(box).overflowY))
      box.scrollTop += Math.min(inner.top - outer.top, Math.max(inner.bottom - outer.bottom, 0));
  }
}
