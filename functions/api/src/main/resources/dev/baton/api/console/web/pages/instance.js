import { h } from "preact";
import { url } from "../lib/api.js";
import { CALM_MS, LIVE_MS, usePoll } from "../lib/poll.js";
import { badge } from "../parts/badge.js";
import { Facts, link, Notice, Page, prose, Section } from "../parts/layout.js";
import { loaded } from "../parts/loaded.js";
import { MoveProgress } from "../parts/move.js";
import { when } from "../parts/when.js";

/** @import { Polled } from "../lib/poll.js" */

/** @param {Instance} instance */
function body({
  app,
  box,
  region,
  address,
  generation,
  problem,
  operation,
  move,
  latestSnapshot,
  nextSnapshotAt,
}) {
  return [
    h(Facts, {
      of: {
        App: link("apps", app),
        Box: [link("boxes", box), ` in ${region}`],
        Address: address && h("code", null, address),
        Generation: generation,
        "Latest snapshot": when(latestSnapshot?.takenAt) ?? "none",
        "Next snapshot": when(nextSnapshotAt),
        "In progress": !move && operation && link("operations", operation),
      },
    }),
    problem && h(Notice, { tone: "bad", title: "It has a problem" }, h("p", null, prose(problem))),
    move &&
      h(
        Section,
        { title: `Moving to ${move.to}` },
        h("div", { class: "card" }, h(MoveProgress, { key: move.id, id: move.id, to: move.to })),
      ),
  ];
}

/** @param {{name: string}} props */
export function InstancePage({ name }) {
  /** @type {Polled<Instance>} */
  const polled = usePoll(url`/instances/${name}`, (/** @type {Instance} */ it) =>
    it.operation ? LIVE_MS : CALM_MS,
  );
  return h(
    Page,
    { title: name, above: "Instance", badge: polled.data && badge(polled.data.state) },
    loaded(polled, body),
  );
}
