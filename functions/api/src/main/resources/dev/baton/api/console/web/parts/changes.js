import { h } from "preact";

/** @param {unknown} value */
function shown(value) {
  return typeof value === "string"
    ? value.replace(/(sha256:\w{12})\w+/, "$1…")
    : JSON.stringify(value);
}

/** @param {Change[]} changes */
export function changeList(changes) {
  if (changes.length === 0) return h("p", { class: "meta" }, "The configuration is the same.");
  const items = changes.map(({ group, path, from, to }) =>
    h(
      "li",
      null,
      h("span", null, group ? `${group}: ${path}` : path),
      from !== undefined && h("del", null, `− ${shown(from)}`),
      to !== undefined && h("ins", null, `+ ${shown(to)}`),
    ),
  );
  return h("ul", { class: "changes" }, items);
}
