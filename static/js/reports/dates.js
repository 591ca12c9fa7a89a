/** Shows each `<time>` in the reader's own time zone and style. */
export function localiseDates() {
  const day = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });
  const clock = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
  for (const time of document.querySelectorAll("time")) {
    time.textContent = ("clock" in time.dataset ? clock : day).format(new Date(time.dateTime));
  }
}
