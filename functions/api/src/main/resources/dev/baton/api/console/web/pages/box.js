import { h } from "preact";
import { url } from "../lib/api.js";
import { usePoll } from "../lib/poll.js";
import { count } from "../lib/words.js";
import { instanceRow } from "../parts/instance-row.js";
import { Facts, link, Meta, Notice, Page, prose, Row, Section } from "../parts/layout.js";
import { loaded } from "../parts/loaded.js";
import { operationRow } from "../parts/operation-row.js";
import { sliced } from "../parts/paged.js";
import { when } from "../parts/when.js";
import { boxBadges } from "./boxes.js";

/** @import { Polled } from "../lib/poll.js" */

/** @param {{name: string}} props */
function Tenant({ name }) {
  /** @type {Polled<Instance>} */
  const { data, failure } = usePoll(url`/instances/${name}`);
  return data && !failure ? instanceRow(data) : h(Row, { title: link("instances", name) });
}

/** @param {{id: string}} props */
function Work({ id }) {
  /** @type {Polled<Operation>} */
  const { data, failure } = usePoll(url`/operations/${id}`);
  return data && !failure ? operationRow(data) : h(Row, { title: link("operations", id) });
}

/** @param {Box} box */
function body({
  name,
  state,
  region,
  agent,
  lastSeen,
  silent,
  fence,
  troubles = [],
  operations = [],
  instances = [],
  bundles = [],
}) {
  const usable = state === "active";
  const work = operations.map((id) => h(Work, { key: id, id }));
  const tenants = instances.map((it) => h(Tenant, { key: it, name: it }));
  const applied = bundles.map((bundle) =>
    h(Row, {
      key: bundle.name,
      title: h("a", { href: url`#/boxes/${name}/bundles/${bundle.name}` }, bundle.name),
      facts: [
        ["of ", link("apps", bundle.app)],
        bundle.revision && `revision ${bundle.revision}`,
        count(bundle.resources, "resource"),
      ],
    }),
  );
  return [
    h(Facts, {
      of: {
        Region: region,
        "Last seen": when(lastSeen),
        Agent: agent?.version,
        Role: agent?.router && "router",
      },
    }),
    silent &&
      !fence &&
      h(
        Notice,
        { tone: "bad", title: "Its agent has stopped polling" },
        h(
          "p",
          null,
          prose(
            `Its workloads may well be running. Start the agent again, or, once you are sure that the box is off, run \`baton box fence ${name}\`.`,
          ),
        ),
      ),
    fence &&
      h(
        Notice,
        { tone: "bad", title: `Fenced by ${fence.by}` },
        h("p", null, fence.reason),
        h(Meta, { facts: [when(fence.at)] }),
      ),
    troubles.length > 0 &&
      h(
        Notice,
        { tone: "warn", title: "Its agent reports trouble" },
        troubles.map((it) => h("p", null, it)),
      ),
    work.length > 0 && h(Section, { title: "In progress" }, sliced("running", work)),
    h(
      Section,
      { title: "Instances" },
      sliced(
        "instances",
        tenants,
        usable ? `None here. \`baton move NAME --to ${name}\` brings one.` : "None here.",
      ),
    ),
    h(
      Section,
      { title: "Bundles" },
      sliced(
        "bundles",
        applied,
        usable ? "None here. `baton bundle apply` puts one on a box." : "None here.",
      ),
    ),
  ];
}

/** @param {{name: string}} props */
export function BoxPage({ name }) {
  /** @type {Polled<Box>} */
  const polled = usePoll(url`/boxes/${name}`);
  return h(
    Page,
    { title: name, above: "Box", badge: polled.data && boxBadges(polled.data) },
    loaded(polled, body),
  );
}
