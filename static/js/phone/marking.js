/** Scoring where there is no server. A test holds each rule to its original in server/kinds. */

const OPTIONAL =
  /[\u0300-\u0337]|[\u0339-\u036f]|[\u0591-\u05bd]|\u05c1|\u05c2|\u05c7|\u0640|[\u064b-\u065f]|\u0670|\u00ad|[\u200b-\u200f]|\u2060|\ufe0f|\ufeff/g;
const [UNUSUAL, USUAL] = ["øØłŁđĐı’‘“”−–⁄", "oOlLdDi''\"\"--/"];

/** @param {string} text @param {boolean} keepCase */
function folded(text, keepCase) {
  const bare = text
    .replace(/[⁺⁻⁰¹²³⁴-⁹]+/g, "^$&")
    .normalize("NFKD")
    .replace(OPTIONAL, "");
  const plain = [...bare].map((sign) => USUAL[UNUSUAL.indexOf(sign)] ?? sign).join("");
  // Going through upper case also folds ß and the final sigma.
  const cased = keepCase ? plain : plain.toUpperCase().toLowerCase().replaceAll("ς", "σ");
  const tight = cased.replace(/(\d)\s+(?=\d)|\s+/g, (_, digit) => (digit ? `${digit} ` : ""));
  return (tight.replace(/[.。]+$/, "") || tight).normalize("NFC");
}

/** @param {string} pattern In which * stands for anything. */
function wildcard(pattern) {
  const source = pattern.replace(/\\\*|[$()*+.?[\\\]^{|}]/g, (sign) =>
    sign === "*" ? ".*" : `\\${sign.at(-1)}`,
  );
  return new RegExp(`^${source}$`);
}

/** NaN for all but decimals, exponents and fractions. @param {string} typed @param {string} unit */
function number(typed, unit) {
  const bare = (unit && typed.endsWith(unit) ? typed.slice(0, -unit.length) : typed).trim();
  const [top, bottom = "1", ...more] = bare.replace("−", "-").split("/");
  const read = (/** @type {string} */ part) =>
    /^[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?$/i.test(part) && !/^[+-]?[1-9]\d{0,2},\d{3}(?!\d)/.test(part)
      ? Number(part.replace(",", "."))
      : NaN;
  return more.length ? NaN : read(top.trim()) / read(bottom.trim());
}

const sum = (/** @type {number[]} */ terms) => terms.reduce((total, term) => total + term, 0);

/** @param {number} score @param {number} digits */
const bounded = (score, digits) => Number(Math.min(1, Math.max(0, score)).toFixed(digits));

/** @type {Record<string, (item: any, key: any, value: any) => number | undefined>} */
const RULES = {
  choice({ multiple }, { correct, weights }, /** @type {number[]} */ picked) {
    const allRight = picked.every((index) => correct.includes(index));
    if (multiple && allRight && picked.length === correct.length) return 1;
    return weights.length ? bounded(sum(picked.map((index) => weights[index])), 4) : +(!multiple && allRight);
  },
  text(_, { accepted, case_sensitive, wildcards }, value) {
    const typed = folded(value, case_sensitive);
    const fitting = accepted.find((/** @type {any} */ { answer }) => {
      const wanted = folded(answer, case_sensitive);
      return wildcards ? wildcard(wanted).test(typed) : typed === wanted;
    });
    return fitting?.credit ?? 0;
  },
  number({ unit }, /** @type {{accepted: any[]}} */ { accepted }, value) {
    const read = number(`${value}`.trim(), unit);
    if (!Number.isFinite(read)) return undefined;
    const fitting = accepted.filter(({ range }) => range[0] <= read && read <= range[1]);
    return Math.max(0, ...fitting.map(({ credit }) => credit));
  },
  order(_, { order }, /** @type {number[]} */ steps) {
    /** @type {number[]} */
    const tails = [];
    for (const rank of steps.map((step) => order.indexOf(step)))
      tails[tails.filter((tail) => tail < rank).length] = rank;
    return (tails.length - 1) / (steps.length - 1);
  },
  match: (_, { partners }, /** @type {number[]} */ picks) =>
    picks.filter((pick, term) => pick === partners[term]).length / picks.length,
  point: (_, { regions }, [px, py]) =>
    +regions.some((/** @type {any} */ { x, y, round }) => {
      const offsets = [(px - x[0]) / (x[1] - x[0]) - 0.5, (py - y[0]) / (y[1] - y[0]) - 0.5];
      return (round ? Math.hypot(...offsets) : Math.max(...offsets.map(Math.abs))) <= 0.5;
    }),
  sketch({ y }, { target, tolerance }, /** @type {number[]} */ heights) {
    const misses = heights.map((height, at) => Math.abs(Math.min(y[1], Math.max(y[0], height)) - target[at]));
    return bounded(1.5 - sum(misses) / misses.length / (y[1] - y[0]) / tolerance / 2, 3);
  },
};

/**
 * An attempt's score from 0 to 1, or undefined if there is no key or it cannot be read.
 * @param {any} item @param {any} key @param {any} value
 * @returns {number | undefined}
 */
export const mark = (item, key, value) =>
  key && value != null ? RULES[item.kind]?.(item, key, value) : undefined;
