import { h } from "preact";
import { badge } from "./badge.js";
import { link, prose, Row } from "./layout.js";
import { MoveProgress } from "./move.js";

/** @param {Instance} instance */
export function instanceRow({ name, app, state, problem, box, region, move }) {
  return h(
    Row,
    {
      key: name,
      title: link("instances", name),
      badge: badge(state),
      facts: [["on ", link("boxes", box)], region, ["of ", link("apps", app)]],
    },
    problem && h("p", null, prose(problem)),
    move && h(MoveProgress, { key: move.id, id: move.id, to: move.to }),
  );
}
