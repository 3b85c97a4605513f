import { h } from "preact";
import { url, withQuery } from "../lib/api.js";
import { ONCE, usePoll } from "../lib/poll.js";
import { abridged } from "../lib/words.js";
import { Meta } from "./layout.js";
import { loaded } from "./loaded.js";

/** @import { Polled } from "../lib/poll.js" */

/** @param {unknown} value */
function shown(value) {
  return typeof value === "string" ? abridged(value) : JSON.stringify(value);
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

/**
 * What a release changed, or what an operation asks to change.
 * @param {{app: string, of: {to: string} | {operation: string}}} props
 */
export function Changes({ app, of }) {
  /** @type {Polled<Comparison>} */
  const polled = usePoll(withQuery(url`/apps/${app}/changes`, of), ONCE);
  return loaded(polled, ({ from, image, changes }) => [
    h(Meta, {
      facts: [
        image && h("code", null, abridged(image)),
        from === undefined ? "There is no earlier release." : `Compared with release ${from}.`,
      ],
    }),
    changeList(changes),
  ]);
}
