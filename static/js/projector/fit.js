const SMALLEST = 4;

/** @param {Element} box */
const overflows = (box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;

/**
 * Gives `stage` the largest type at which nothing in it is cut off or needs scrolling.
 * @param {HTMLElement} stage
 */
export function fit(stage) {
  const boxes = [stage, ...stage.querySelectorAll("article, .asking, .tally, .results-chart, pre, .wide")];
  // Not a bisection: where lines wrap differently, a size can fit although a smaller one does not.
  for (let size = Math.min(innerHeight / 19, innerWidth / 30); size >= SMALLEST; size *= 0.95) {
    stage.style.fontSize = `${size}px`;
    if (!boxes.some(overflows)) return;
  }
}
