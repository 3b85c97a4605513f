import { h } from "preact";
import { titleOf } from "../lib/words.js";
import { badge } from "./badge.js";
import { link, prose, Row } from "./layout.js";
import { lasted, when } from "./when.js";

/** @param {Operation} operation */
export function operationRow(operation) {
  const { id, state, step, requestedBy, requestedAt, endedAt, error } = operation;
  return h(
    Row,
    {
      key: id,
      title: link("operations", id, titleOf(operation)),
      badge: badge(state),
      facts: [!endedAt && `at ${step}`, `by ${requestedBy}`, when(requestedAt)],
      aside: lasted(requestedAt, endedAt),
    },
    state === "failed" && error && h("p", null, prose(error.message)),
  );
}
