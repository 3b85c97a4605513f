import { h } from "preact";
import { url } from "../lib/api.js";
import { usePoll } from "../lib/poll.js";
import { badge } from "../parts/badge.js";
import { Facts, link, Page, Row, Section } from "../parts/layout.js";
import { loaded } from "../parts/loaded.js";
import { sliced } from "../parts/paged.js";

/** @import { Polled } from "../lib/poll.js" */

/** @param {Inventory["resources"][number]} resource */
function resourceRow({ id, kind, path, protect, state }) {
  return h(Row, {
    key: id,
    title: id,
    badge: [badge(state), protect && badge("protected")],
    facts: [kind, path && h("code", null, path)],
  });
}

/** @param {{box: string, name: string}} props */
export function BundlePage({ box, name }) {
  /** @type {Polled<Inventory>} */
  const polled = usePoll(url`/boxes/${box}/bundles/${name}`);
  return h(
    Page,
    { title: name, above: "Bundle" },
    loaded(polled, ({ app, revision, retired, resources }) => [
      h(Facts, {
        of: {
          Box: link("boxes", box),
          App: link("apps", app),
          Revision: revision,
          Retired: retired.join(", "),
        },
      }),
      h(
        Section,
        { title: "Resources" },
        sliced(
          "resources",
          resources.map(resourceRow),
          "It owns nothing. Add resources to its file, and run `baton bundle apply`.",
        ),
      ),
    ]),
  );
}
