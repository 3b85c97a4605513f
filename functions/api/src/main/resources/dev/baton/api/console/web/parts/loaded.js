import { Fragment, h } from "preact";
import { refresh } from "../lib/poll.js";
import { exact } from "../lib/time.js";
import { sentence } from "../lib/words.js";
import { Notice, prose } from "./layout.js";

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
