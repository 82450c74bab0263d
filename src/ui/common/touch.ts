/** An iPad with a trackpad has a fine pointer and calls itself a Mac, but its input methods still fail in xterm. */
export function typesOnTouchScreen(): boolean {
  return matchMedia('(pointer: coarse)').matches || (navigator.maxTouchPoints > 1 && /Mac/.test(navigator.userAgent));
}
