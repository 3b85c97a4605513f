import { h } from "preact";
import { badge } from "../parts/badge.js";
import { instanceRow } from "../parts/instance-row.js";
import { link, Page, Row, Section } from "../parts/layout.js";
import { paged } from "../parts/paged.js";
import { when } from "../parts/when.js";

/** @param {Box} box */
export function boxBadges({ state, silent, draining }) {
  return [badge(silent && state === "active" ? "silent" : state), draining && badge("draining")];
}

/** @param {Box} box */
function boxRow(box) {
  const { name, region, agent, lastSeen, troubles = [] } = box;
  return h(
    Row,
    {
      key: name,
      title: link("boxes", name),
      badge: boxBadges(box),
      facts: [region, agent?.router && "router", when(lastSeen, "seen")],
    },
    troubles.map((trouble) => h("p", null, trouble)),
  );
}

export function BoxesPage() {
  return h(
    Page,
    { title: "Boxes" },
    paged({
      path: "/boxes",
      field: "boxes",
      row: boxRow,
      empty: "No boxes yet. `baton box add NAME` invites one.",
    }),
    h(
      Section,
      { title: "Instances" },
      paged({
        path: "/instances",
        field: "instances",
        row: instanceRow,
        empty: "No instances yet. `baton instance create` starts one on a box.",
      }),
    ),
  );
}
