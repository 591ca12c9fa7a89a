import { bench, catalogue } from "../editor/bench.js";
import { toast } from "../lib/dialog.js";
import { $, fill, h } from "../lib/dom.js";

const { experiments, problems } = await catalogue().catch((error) => {
  fill($("#about"), error.message);
  throw error;
});
const settings = $("#settings");

const links = experiments.map(({ name, title }) => h("a", { href: `experiments#${name}` }, title));
fill(
  $("#catalogue"),
  links.map((link) => h("li", null, link)),
);
fill(
  $("#problems"),
  Object.entries(problems).map(([file, why]) =>
    h("p", { class: "notice wrong" }, `${file} could not be loaded. ${why}`),
  ),
);

function show() {
  const index = Math.max(
    0,
    experiments.findIndex(({ name }) => `#${name}` === location.hash),
  );
  const experiment = experiments[index];
  for (const link of links) link.ariaCurrent = link === links[index] ? "true" : null;
  $("#name").textContent = experiment.title;
  $("#about").textContent = experiment.summary;
  settings.textContent = "";
  const host = h("div");
  fill($("#bench"), host);
  bench(
    host,
    experiment,
    { params: {}, seed: 0 },
    () => {},
    (result) => {
      if (host.isConnected) settings.textContent = result.settings;
    },
  );
}

$("#search").addEventListener("input", ({ target }) => {
  const words = /** @type {HTMLInputElement} */ (target).value.toLowerCase().split(/\s+/);
  experiments.forEach(({ name, title, summary }, index) => {
    const text = `${name} ${title} ${summary}`.toLowerCase();
    /** @type {HTMLElement} */ (links[index].parentElement).hidden = !words.every((word) =>
      text.includes(word),
    );
  });
});
$("#copy").addEventListener("click", () => {
  // Plain HTTP has no navigator.clipboard.
  getSelection()?.selectAllChildren(settings);
  toast(
    document.execCommand("copy") ? "Copied. Paste it into an item of a quiz file." : "Press Ctrl+C to copy.",
  );
});
addEventListener("hashchange", show);
show();
