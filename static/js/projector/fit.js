const SMALLEST = 4;

/** @param {Element} box */
const overflows = (box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;

/**
 * Gives `stage` the largest type at which nothing in it is cut off or needs scrolling.
 * @param {HTMLElement} stage
 */
export function fit(stage) {
  const boxes = [stage, ...stage.querySelectorAll("article, .asking, .tally, .results-chart, pre, .wide")];
  /** @param {number} size */
  function fits(size) {
    stage.style.fontSize = `${size}px`;
    return !boxes.some(overflows);
  }
  let [small, large] = [SMALLEST, Math.min(innerHeight / 19, innerWidth / 30)];
  if (fits(large)) return;
  while (large - small > 0.4) {
    const middle = (small + large) / 2;
    if (fits(middle)) small = middle;
    else large = middle;
  }
  fits(small);
}
