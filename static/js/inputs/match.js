import { fill, h } from "../lib/dom.js";
import { following, letter, verdict, worded } from "./parts.js";

/** @type {import("./parts.js").Mount} */
export function mount(host, item, submit) {
  /** @type {{terms: string[], partners: string[]}} */
  const { terms, partners } = item;
  /** @type {(number | null)[]} */
  let picks = terms.map(() => null);
  /** @type {import("./parts.js").State} */
  let state = { value: null, locked: false, key: null };
  /** The term whose partners are on offer, or -1. */
  let open = 0;
  const follow = following((value) => {
    picks = value ?? terms.map(() => null);
    if (open >= 0 && picks[open] != null) open = picks.indexOf(null);
  });
  const lettered = (/** @type {number} */ pick) => [
    h("b", { class: "letter" }, letter(pick)),
    " ",
    worded(partners[pick]),
  ];
  const rows = terms.map((html, term) => {
    const toggle = () => {
      open = open === term ? -1 : term;
      show();
    };
    const slot = h("button", { type: "button", class: "pick", onclick: toggle });
    const offers = partners.map((_, pick) =>
      h("button", { type: "button", class: "pick", onclick: () => choose(term, pick) }, lettered(pick)),
    );
    const offer = h("div", { class: "picks offer" }, offers);
    const row = h("fieldset", null, h("legend", null, worded(html)), slot, offer);
    return { row, slot, offer };
  });
  const form = h(
    "div",
    { class: "answering matching" },
    rows.map(({ row }) => row),
  );
  const overview = h(
    "div",
    { class: "two-lists" },
    h(
      "div",
      { class: "picks" },
      terms.map((html, term) =>
        h("div", { class: "pick" }, h("b", { class: "letter" }, term + 1), worded(html)),
      ),
    ),
    h(
      "div",
      { class: "picks" },
      partners.map((_, pick) => h("div", { class: "pick" }, lettered(pick))),
    ),
  );

  /** @param {number} term @param {number} pick */
  function choose(term, pick) {
    picks = picks.map((old, index) => (index === term ? pick : old));
    open = picks.indexOf(null);
    show();
    rows[open < 0 ? term : open].slot.focus();
    submit(picks);
  }

  function show() {
    const { value, locked, key } = state;
    form.hidden = locked && !value && !key;
    overview.hidden = !form.hidden;
    for (const [term, { slot, offer }] of rows.entries()) {
      const [pick, right] = [picks[term], key?.partners[term]];
      offer.hidden = locked || open !== term;
      slot.disabled = locked;
      slot.setAttribute("aria-expanded", `${!offer.hidden}`);
      slot.className = `pick ${key ? (pick === right ? "right" : "wrong") : pick == null ? "vacant" : "held"}`;
      fill(
        slot,
        pick == null ? worded(locked ? "Not matched" : "Choose its partner") : lettered(pick),
        h(
          "span",
          { class: "marked" },
          key && [
            verdict(pick === right),
            pick !== right && h("small", null, "Right: ", worded(partners[right])),
          ],
        ),
      );
    }
  }

  fill(host, form, overview);
  show();
  return {
    update(next) {
      state = next;
      follow(next);
      show();
    },
  };
}
