import { Fragment, h } from "preact";
import { useRef } from "preact/hooks";
import { withQuery } from "../lib/api.js";
import { usePlace } from "../lib/place.js";
import { refresh, usePoll } from "../lib/poll.js";
import { exact } from "../lib/time.js";
import { sentence } from "../lib/words.js";
import { Notice, prose, rows } from "./layout.js";

/** @import { Failure } from "../lib/api.js" */
/** @import { Polled } from "../lib/poll.js" */

/** @type {Record<number, string>} */
const ADVICE = {
  400: "Correct it, and ask again.",
  403: "Sign in with a token that has that scope, or ask an admin for one.",
  404: "Check the link, or begin at Home.",
};

/** @param {{failure: Failure, at?: number | undefined}} props */
function Trouble({ failure, at }) {
  const advice = failure.passing
    ? "This page keeps trying. If it lasts, check your connection and run `baton doctor`."
    : ADVICE[failure.status];
  return h(
    "div",
    { role: "alert" },
    h(
      Notice,
      {
        tone: "bad",
        title: at ? `Out of date: this is how it was at ${exact(at)}` : "This could not be loaded",
      },
      h("p", null, prose(`${sentence(failure.message)} ${advice ?? ""}`)),
      failure.passing && h("button", { type: "button", onClick: refresh }, "Try now"),
    ),
  );
}

/**
 * Shows a reply, or that it is on its way, or what went wrong.
 * @template T
 * @param {Polled<T>} polled
 * @param {(data: T) => Children} show
 */
export function loaded({ data, at, failure }, show) {
  return h(
    Fragment,
    null,
    failure && h(Trouble, { failure, at }),
    data
      ? show(data)
      : !failure && h("p", { class: "empty loading", role: "status" }, "Asking Baton…"),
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
  const top = useRef(/** @type {HTMLDivElement | null} */ (null));
  /** @type {Polled<Record<string, T[]> & {nextCursor?: string}>} */
  const polled = usePoll(withQuery(path, { cursor }));
  const next = polled.data?.nextCursor;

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
  const nothing = next
    ? "Nothing on this page. Try the next."
    : cursor
      ? "There are no more."
      : empty;
  return h(
    "div",
    { ref: top, tabIndex: -1 },
    loaded(polled, (page) => rows((page[field] ?? []).map(row), nothing)),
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
 * A list, a page at a time. The address holds its cursor, so a link leads to the same page.
 * @template T
 * @param {Listing<T>} listing
 */
export function paged(listing) {
  return h(/** @type {typeof Paged<T>} */ (Paged), listing);
}
