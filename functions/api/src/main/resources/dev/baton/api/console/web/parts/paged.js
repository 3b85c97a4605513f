import { h } from "preact";
import { useRef } from "preact/hooks";
import { withQuery } from "../lib/api.js";
import { usePlace } from "../lib/place.js";
import { usePoll } from "../lib/poll.js";
import { rows } from "./layout.js";
import { loaded } from "./loaded.js";

/** @import { Polled } from "../lib/poll.js" */

const PAGE = 20;

/**
 * The address holds a list's cursor, under the name of its field, so a link leads to the same page.
 * @param {{field: string, cursor: string | null, next: string | undefined, children?: Children}} props
 */
function Pager({ field, cursor, next, children }) {
  const top = useRef(/** @type {HTMLDivElement | null} */ (null));
  /** @type {(to: string | null, label: string) => Children} */
  const turn = (to, label) =>
    h(
      "a",
      {
        href: withQuery(location.hash || "#/", { [field]: to }),
        onClick: () => top.current?.focus(),
      },
      label,
    );
  return h(
    "div",
    { ref: top, tabIndex: -1 },
    children,
    (cursor || next) &&
      h(
        "p",
        { class: "pager" },
        cursor && turn(null, "First page"),
        next && turn(next, "Next page"),
      ),
  );
}

/**
 * @template T
 * @typedef {{path: string, field: string, row: (item: T) => Children, empty: string}} Listing
 */

/**
 * @template T
 * @param {Listing<T>} props
 */
function Paged({ path, field, row, empty }) {
  const cursor = usePlace().query.get(field);
  /** @type {Polled<Record<string, T[]> & {nextCursor?: string}>} */
  const polled = usePoll(withQuery(path, { cursor }));
  const next = polled.data?.nextCursor;
  const nothing = next
    ? "Nothing on this page. Try the next."
    : cursor
      ? "There are no more."
      : empty;
  return h(
    Pager,
    { field, cursor, next },
    loaded(polled, (page) => rows((page[field] ?? []).map(row), nothing)),
  );
}

/**
 * A list that the API gives a page at a time.
 * @template T
 * @param {Listing<T>} listing
 */
export function paged(listing) {
  return h(/** @type {typeof Paged<T>} */ (Paged), listing);
}

/** @param {{field: string, items: Children[], empty: string}} props */
function Sliced({ field, items, empty }) {
  const asked = Number(usePlace().query.get(field));
  // A list that has shrunk starts again, so that what is left is not taken for nothing.
  const from = asked > 0 && asked < items.length ? asked : 0;
  const to = from + PAGE;
  return h(
    Pager,
    { field, cursor: from ? String(from) : null, next: to < items.length ? String(to) : undefined },
    rows(items.slice(from, to), empty),
  );
}

/**
 * A list that the API gives whole, shown a page at a time.
 * @param {string} field
 * @param {Children[]} items
 * @param {string} [empty] what to say if there are none
 */
export function sliced(field, items, empty = "") {
  return h(Sliced, { field, items, empty });
}
