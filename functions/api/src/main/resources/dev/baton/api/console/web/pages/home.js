import { h } from "preact";
import { usePoll } from "../lib/poll.js";
import { count } from "../lib/words.js";
import { badge } from "../parts/badge.js";
import { concernRow } from "../parts/concern.js";
import { link, Page, prose, Row, Section } from "../parts/layout.js";
import { loaded } from "../parts/loaded.js";
import { operationRow } from "../parts/operation-row.js";
import { paged, sliced } from "../parts/paged.js";
import { when } from "../parts/when.js";

/** @import { Polled } from "../lib/poll.js" */

const EVERY_MS = 5000;

/** @param {App} app */
function appRow({ app, freeze, release, operations }) {
  return h(Row, {
    key: app,
    title: link("apps", app),
    badge: [
      freeze && badge("frozen"),
      operations.length > 0 && badge(`${operations.length} in progress`, "busy"),
    ],
    facts: release
      ? [
          `release ${release.number}`,
          release.image && h("code", null, release.image),
          count(release.machines.length, "machine"),
          when(release.committedAt),
        ]
      : [],
  });
}

/** @param {number | undefined} number */
function more(number) {
  return (
    number && h("p", { class: "meta" }, prose(`And ${number} more: see \`baton status APP\`.`))
  );
}

/** @param {Polled<Attention>} polled */
function headline({ data, failure }) {
  if (!data || failure) return "Home";
  const urgent = data.attention.filter((it) => it.urgent).length;
  if (urgent === 0) return "Nothing needs a person";
  return urgent === 1
    ? "1 thing needs a person"
    : `${urgent}${data.moreAttention ? "+" : ""} things need a person`;
}

export function HomePage() {
  /** @type {Polled<Attention>} */
  const polled = usePoll("/attention", EVERY_MS);
  return h(
    Page,
    { title: headline(polled) },
    loaded(polled, ({ attention, operations, moreAttention, moreOperations }) => [
      h(
        "section",
        { "aria-label": "Needs a person" },
        sliced(
          "attention",
          attention.map(concernRow),
          "Approvals, silent boxes and coming expiries appear here. `baton notify add URL` sends them to you.",
        ),
        more(moreAttention),
      ),
      h(
        Section,
        { title: "In progress" },
        sliced(
          "running",
          operations.map(operationRow),
          "Nothing is running. What has ended is under Operations.",
        ),
        more(moreOperations),
      ),
    ]),
    h(
      Section,
      { title: "Apps" },
      paged({
        path: "/apps?brief=true",
        field: "apps",
        row: appRow,
        empty: "No apps yet. `baton deploy` ships the first.",
      }),
    ),
  );
}
