import { h } from "preact";
import { distance, exact, span, useNow } from "../lib/time.js";

/** @param {{at: string, verb?: string}} props */
function When({ at, verb }) {
  const time = Date.parse(at);
  return h(
    "time",
    { dateTime: at },
    verb && `${verb} `,
    distance(time - useNow()),
    " ",
    h("span", { class: "exact" }, `(${exact(time)})`),
  );
}

/**
 * A time, both as a distance and exactly.
 * @param {string | undefined} at
 * @param {string} [verb] what comes before it
 */
export function when(at, verb = "") {
  return at && h(When, { at, verb });
}

/**
 * A time inside a sentence, where it follows "at" or "since".
 * @param {{time: number}} props
 */
export function Moment({ time }) {
  const left = distance(time - useNow());
  return h("time", { dateTime: new Date(time).toISOString() }, `${exact(time)} (${left})`);
}

/** @param {{from: string}} props */
function Stopwatch({ from }) {
  return span(Math.floor((useNow() - Date.parse(from)) / 1000) * 1000);
}

/**
 * How long something took, or has taken so far.
 * @param {string} from
 * @param {string | undefined} to
 */
export function lasted(from, to) {
  return to ? span(Date.parse(to) - Date.parse(from)) : h(Stopwatch, { from });
}
