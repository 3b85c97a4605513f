import { h } from "preact";
import { url } from "../lib/api.js";
import { CALM_MS, LIVE_MS, usePoll } from "../lib/poll.js";
import { badge } from "../parts/badge.js";
import { capacityRow } from "../parts/capacity-row.js";
import { link, Meta, Notice, Page, Row, Section } from "../parts/layout.js";
import { loaded } from "../parts/loaded.js";
import { Machines } from "../parts/machines.js";
import { operationRow } from "../parts/operation-row.js";
import { paged, sliced } from "../parts/paged.js";
import { ReleaseRow } from "../parts/release.js";
import { RunRow } from "../parts/run-row.js";
import { when } from "../parts/when.js";

/** @import { Polled } from "../lib/poll.js" */

/** @param {App} app */
function releases(app) {
  return paged({
    path: url`/apps/${app.app}/releases?limit=10`,
    field: "releases",
    row: (/** @type {Release} */ release) => h(ReleaseRow, { key: release.number, app, release }),
    empty: "No releases yet. `baton deploy` ships the first.",
  });
}

/**
 * @param {string} title
 * @param {Children[]} items
 */
function listed(title, items) {
  return (
    items.length > 0 && h(Section, { title }, sliced(title.toLowerCase().replace(" ", "-"), items))
  );
}

/** @param {App} app */
function body(app) {
  const { freeze, operations, release, instances = [], runs = [], capacity = [] } = app;
  const others = instances.length + runs.length + capacity.length > 0;
  const onFly = release || operations.some(({ resource }) => resource.startsWith("fly/"));
  return [
    h(Meta, {
      facts: [
        h("a", { href: url`#/operations?app=${app.app}` }, "Its operations"),
        h("a", { href: url`#/audit?app=${app.app}` }, "Its audit log"),
        app.moreRuns && h("a", { href: url`#/runs?app=${app.app}` }, "All its runs"),
      ],
    }),
    freeze &&
      h(
        Notice,
        { tone: "warn", title: `Frozen by ${freeze.by}` },
        h("p", null, freeze.reason),
        h(Meta, { facts: [when(freeze.at, "began"), when(freeze.until, "ends")] }),
      ),
    app.kept &&
      operations.length === 0 &&
      h(
        Notice,
        { tone: "bad", title: "A deploy stopped after routing, and its machines were kept" },
        h("p", null, "Two versions may be serving. Roll back, or deploy again, to leave one."),
      ),
    listed("In progress", operations.map(operationRow)),
    (onFly || !others) && h(Section, { title: "Machines" }, h(Machines, { app: app.app })),
    release && h(Section, { title: "Releases", key: release.number }, releases(app)),
    listed(
      "Instances",
      instances.map(({ name, state, box }) =>
        h(Row, {
          key: name,
          title: link("instances", name),
          badge: badge(state),
          facts: [["on ", link("boxes", box)]],
        }),
      ),
    ),
    listed(
      "Runs",
      runs.map((run) => h(RunRow, { key: run.name, run, app: app.app })),
    ),
    listed("Capacity", capacity.map(capacityRow)),
  ];
}

/** @param {{name: string}} props */
export function AppPage({ name }) {
  /** @type {Polled<App>} */
  const polled = usePoll(url`/apps/${name}`, (/** @type {App} */ { operations }) =>
    operations.some(({ resource }) => resource.startsWith("fly/")) ? LIVE_MS : CALM_MS,
  );
  return h(
    Page,
    { title: name, above: "App", badge: polled.data?.freeze && badge("frozen") },
    loaded(polled, body),
  );
}
