import { api } from "../lib/api.js";
import { dialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";

/**
 * An address with a button that copies it. Plain HTTP has no clipboard API, so this copies the selection.
 * @param {string} label @param {string} url
 */
export function copyable(label, url) {
  const field = h("input", {
    readonly: true,
    value: url,
    "aria-label": label,
    onfocus: () => field.select(),
  });
  const button = h("button", { class: "button", "aria-live": "polite" }, "Copy");
  button.onclick = () => {
    field.select();
    const copied = document.execCommand("copy");
    button.textContent = copied ? "Copied" : "Press Ctrl+C";
    if (copied) button.focus();
    setTimeout(() => button.replaceChildren("Copy"), 2500);
  };
  return h("div", { class: "copyable" }, field, button);
}

/**
 * A button that makes a link and then gives way to it. Whoever holds the link gets in, so none is
 * made until it is asked for.
 * @param {string} session @param {"console" | "projector"} purpose @param {string} label
 */
function linkOnDemand(session, purpose, label) {
  const problem = h("p", { class: "notice wrong", role: "alert" });
  const place = h(
    "div",
    { class: "stack" },
    h("button", { class: "button primary", onclick }, label),
    problem,
  );
  async function onclick() {
    try {
      const { url, qr } = await api(`api/sessions/${session}/links`, { body: { for: purpose } });
      const picture =
        purpose === "console" ? [h("img", { class: "qr", src: qr, alt: "QR code of the link" })] : [];
      place.replaceChildren(...picture, copyable("Link", url));
      place.querySelector("button")?.focus();
    } catch (/** @type {any} */ error) {
      problem.textContent = error.message;
    }
  }
  return place;
}

/** @param {string} session */
export function pairPhone(session) {
  dialog(
    "Pair your phone",
    h(
      "p",
      null,
      "Scan a code, and your phone becomes a private console for this session. The code works once.",
    ),
    h(
      "p",
      { class: "notice warn" },
      "The first to scan it gets the console. Check that the hall cannot see this screen.",
    ),
    linkOnDemand(session, "console", "Show the code"),
  );
}

/** @param {string} session @param {string} joinUrl */
export function showLinks(session, joinUrl) {
  dialog(
    "Share",
    h(
      "div",
      { class: "field" },
      h("h3", null, "Join link"),
      copyable("Join link", joinUrl),
      h("p", { class: "hint" }, "For the chat of a video call, or the course's page."),
    ),
    h(
      "div",
      { class: "field" },
      h("h3", null, "Projector link"),
      linkOnDemand(session, "projector", "Make a projector link"),
      h(
        "p",
        { class: "hint" },
        "For the hall's own computer. It needs no sign-in and cannot steer the session.",
      ),
    ),
  );
}
