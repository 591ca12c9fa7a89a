import { api } from "../lib/api.js";
import { $, fill } from "../lib/dom.js";
import { onSubmit } from "../lib/forms.js";

const { next = "", signedIn } = $("main").dataset;
const secret = location.hash.slice(1);

/** Replaces this page in the history, so that no secret stays there. @param {string} path */
const go = (path) => location.replace(new URL(path, document.baseURI));

/** @param {HTMLElement} card */
function show(card) {
  card.hidden = false;
  $("input:not([readonly])", card)?.focus();
}

function askForPassword() {
  const card = $("#enter");
  show(card);
  if (!(card instanceof HTMLFormElement)) return;
  onSubmit(card, async ({ name, password, remember }) => {
    await api("api/signin", { body: { name, password, remember: Boolean(remember) } });
    go(next);
  });
}

/** @param {string} name */
function choosePassword(name) {
  /** @type {HTMLFormElement} */
  const form = $("#choose");
  $("[name=name]", form).setAttribute("value", name);
  form.visible.onchange = () => {
    form.password.type = form.visible.checked ? "text" : "password";
  };
  show(form);
  onSubmit(form, async ({ password }) => {
    await api("api/signin/password", { body: { secret, password } });
    go(next);
  });
}

async function followLink() {
  try {
    const link = await api("api/signin/link", { body: { secret } });
    if (link.next) go(link.next);
    else choosePassword(link.name);
  } catch (/** @type {any} */ error) {
    show($("#spent"));
    fill($("#spent [role=alert]"), error.message);
  }
}

// A link pasted over this page changes only the fragment.
addEventListener("hashchange", () => location.reload());
if (secret) followLink();
else if (signedIn !== undefined) go(next);
else askForPassword();
