// Writes what the report shows as the part of the address after `#`, and reads it back.

const VIEW_FIELDS = ["search", "severity", "age", "rule", "in", "open", "more", "at"];

/** A view that is only a place is a plain `#id`, as the page's links are. */
function addressOf(view) {
  const fields = VIEW_FIELDS.filter((name) => view[name]).map((name) => [name, view[name]]);
  return `#${fields.length === 1 && view.at ? view.at : new URLSearchParams(fields)}`;
}

function viewAt(address) {
  const text = address.slice(1);
  const fields = new URLSearchParams(text.includes("=") ? text : { at: text });
  return Object.fromEntries(VIEW_FIELDS.map((name) => [name, fields.get(name) ?? ""]));
}

/** Which of a list are true, as the lengths of its runs, so that a thousand folds stay short: `2.1` is no, no, yes. */
function runsOf(flags) {
  const runs = [0];
  for (const flag of flags) {
    if (flag !== (runs.length % 2 === 0)) runs.push(0);
    runs[runs.length - 1] += 1;
  }
  return runs.join(".");
}

function flagsOf(runs, length) {
  const flags = Array(length).fill(false);
  let start = 0;
  runs.split(".").map(Number).forEach((run, n) => flags.fill(n % 2 === 1, start, (start += run)));
  return flags;
}
