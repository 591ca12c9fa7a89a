const SMALLEST = 4;
const STEP = 0.95;
/** How much larger the type must get for a prompt to move beside its answers. */
const WORTH_MOVING = 1.15;

/** @param {Element} box */
const tooWide = (box) => box.scrollWidth > box.clientWidth + 1;

/** @param {Element} box */
const overflows = (box) => box.scrollHeight > box.clientHeight + 1 || tooWide(box);

/**
 * Gives `stage` the layout and the largest type at which nothing in it is cut off or needs scrolling.
 * @param {HTMLElement} stage
 */
export function fit(stage) {
  const parts = "article, .prompt, .asking, .tally, .results-chart, pre, .wide";
  const boxes = [stage, ...stage.querySelectorAll(parts)];
  // An inline box has no client width, and yet Firefox gives it a scroll width.
  const labels = [...stage.querySelectorAll(".worded, .bar-label")].filter(
    (label) => getComputedStyle(label).display !== "inline",
  );
  const largest = Math.min(innerHeight / 19, innerWidth / 30);

  /**
   * Not a bisection: where lines wrap differently, a size can fit although a smaller one does not.
   * @param {HTMLElement} element @param {number} most @param {number} least
   * @returns {number} The size that fits, or 0.
   */
  function shrink(element, most, least) {
    for (let size = most; size >= least; size *= STEP) {
      element.style.fontSize = `${size}px`;
      if (!boxes.some(overflows) && !labels.some(tooWide)) return size;
    }
    return 0;
  }

  const article = stage.querySelector("article");
  /** @type {HTMLElement | null} */
  const lesson = stage.querySelector(".picture:not([hidden]) ~ .lesson:not([hidden])");
  lesson?.style.removeProperty("font-size");
  article?.classList.remove("beside");
  const stacked = shrink(stage, largest, SMALLEST) || SMALLEST;

  const bulky = ":scope > .prompt:has(pre, table, img) ~ .picture[hidden] ~ :not([hidden])";
  if (article?.querySelector(bulky)) {
    article.classList.add("beside");
    if (!shrink(stage, largest, stacked * WORTH_MOVING)) {
      article.classList.remove("beside");
      stage.style.fontSize = `${stacked}px`;
    }
  }

  // Under a figure, a crowded chart need not make the explanation beside it small too.
  if (lesson && !shrink(lesson, largest * 0.64, Number.parseFloat(getComputedStyle(lesson).fontSize))) {
    lesson.style.removeProperty("font-size");
  }
}
