// The functions that the Go tests use in their wait conditions.

window.$ = selector => document.querySelector(selector);

/** Returns the visible elements that match selector. */
window.$$ = selector => [...document.querySelectorAll(selector)].filter(element => element.checkVisibility());

window.text = selector =>
  window
    .$$(selector)
    // biome-ignore lint/performance/useDomNodeTextContent: conditions test the rendered text
    .map(element => element.innerText)
    .join("|");

/** Returns "r,g,b" of the centre pixel of the first image inside selector. */
window.color = selector => {
  const img = window.$$(`${selector} img`)[0];
  if (!img?.complete || !img.naturalWidth) return "";
  const context = new OffscreenCanvas(9, 9).getContext("2d");
  context.drawImage(img, 0, 0, 9, 9);
  return context.getImageData(4, 4, 1, 1).data.slice(0, 3).join();
};

/** Returns the number of loaded images inside selector. */
window.loaded = selector => window.$$(`${selector} img`).filter(img => img.naturalWidth).length;

/**
 * Scrolls to the first visible match of selector that contains label, and returns its centre once a click there would reach it: it is
 * enabled, uncovered, and where it was at the previous call. Call it once per frame.
 */
window.findCenter = (selector, label = "") => {
  const element = window.$$(selector).find(candidate => candidate.textContent.includes(label));
  if (!element || element.matches(":disabled")) return undefined;
  element.scrollIntoView({ block: "nearest", inline: "nearest" });
  const { x, y, width, height } = element.getBoundingClientRect();
  const center = { X: x + width / 2, Y: y + height / 2 };
  const isStable = center.X === window.previousCenter?.X && center.Y === window.previousCenter.Y;
  window.previousCenter = isStable ? undefined : center;
  const isReached = getComputedStyle(element).pointerEvents === "none" || element.contains(document.elementFromPoint(center.X, center.Y));
  return isStable && isReached ? center : undefined;
};
