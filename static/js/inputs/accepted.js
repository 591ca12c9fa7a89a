import { h } from "../lib/dom.js";
import { verdict, worded, worth } from "./parts.js";

/** A number without the noise of binary fractions. @param {number} number */
export const numeral = (number) => `${Number(number.toPrecision(15))}`.replace(/^-/, "−");

/** @param {any} entry One accepted text or number. @param {string} [unit] */
function spelt({ answer, tolerance, range }, unit = "") {
  if (!range) return answer;
  const [low, high] = range.map(numeral);
  const text = tolerance
    ? `${numeral(answer)} ± ${numeral(tolerance)}`
    : low === high
      ? low
      : `${low} to ${high}`;
  return `${text} ${unit}`.trim();
}

/**
 * The key of a typed answer: what is right, and what earns part of the credit or has feedback.
 * @param {any} key @param {string} [unit]
 */
export function accepted(key, unit) {
  /** @type {any[]} */
  const entries = key.accepted.filter((/** @type {any} */ entry) => entry.credit || entry.feedback);
  const plain = entries.filter(({ credit, feedback }) => credit === 1 && !feedback);
  return h(
    "div",
    { class: "accepted" },
    plain.length > 0 &&
      h("p", null, verdict(true), " ", plain.map((entry) => spelt(entry, unit)).join(" · ")),
    entries
      .filter((entry) => !plain.includes(entry))
      .map((entry) =>
        h(
          "p",
          { class: entry.credit < 1 && "lesser" },
          entry.credit === 1 && [verdict(true), " "],
          entry.answer === "*" ? "Anything else" : spelt(entry, unit),
          entry.credit < 1 && ` (${worth(entry.credit)})`,
          entry.feedback && h("small", null, " ", worded(entry.feedback)),
        ),
      ),
  );
}
