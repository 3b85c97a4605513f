import { h } from "preact";
import { useState } from "preact/hooks";
import { call, url } from "../lib/api.js";
import { useMay } from "../lib/self.js";
import { distance, exact, now, useNow } from "../lib/time.js";
import { count } from "../lib/words.js";
import { badge } from "./badge.js";
import { Confirm } from "./confirm.js";
import { command, link, Row } from "./layout.js";

const HOUR_MS = 3_600_000;
const HOURS = [1, 4, 12, 24, 72];

/** @param {{name: string, expiresAt: string}} props */
function Extend({ name, expiresAt }) {
  const [hours, setHours] = useState(4);
  // Once it is sent, the expiry may already include it, and confirming again adds nothing.
  const [promised, setPromised] = useState(/** @type {number | null} */ (null));
  const until = promised ?? Math.max(Date.parse(expiresAt), now()) + hours * HOUR_MS;
  /** @param {string} key */
  function act(key) {
    setPromised(until);
    return call("POST", url`/runs/${name}/extensions`, { body: { by: `${hours}h` }, key });
  }
  const choices = HOURS.map((choice) =>
    h(
      "label",
      null,
      h("input", {
        type: "radio",
        name: "by",
        checked: choice === hours,
        onChange: () => setHours(choice),
      }),
      `${choice}h`,
    ),
  );
  return h(
    Confirm,
    { label: "Extend", title: `Extend ${name}?`, act, onClose: () => setPromised(null) },
    h("fieldset", { disabled: promised !== null }, h("legend", null, "By"), choices),
    h("p", null, `It goes on billing until ${exact(until)}, and is then destroyed.`),
  );
}

/** @param {{at: string}} props */
function TimeLeft({ at }) {
  const left = Date.parse(at) - useNow();
  const text = left > 0 ? `${distance(left).replace(/^in /, "")} left` : "expired";
  return badge(text, left < HOUR_MS ? "warn" : "quiet");
}

/** @param {{run: RunSummary & Partial<Run>, app: string}} props */
export function RunRow({ run, app }) {
  const { name, status, resources, lock, next } = run;
  const expiresAt = status === "absent" ? undefined : run.expiresAt;
  const operation = run.operation ?? run.last?.operation;
  const extendable = useMay("run", app) && (status === "ready" || status === "failed");
  return h(
    Row,
    {
      title: name,
      badge: [
        badge(status),
        run.health === "unhealthy" && badge("unhealthy"),
        expiresAt && h(TimeLeft, { at: expiresAt }),
      ],
      facts: [
        run.app && ["of ", link("apps", app)],
        resources !== undefined && count(resources, "resource"),
        expiresAt
          ? `expires ${exact(Date.parse(expiresAt))}`
          : status !== "absent" && "never expires",
        lock && `locked by ${lock.who}`,
        operation &&
          link(
            "operations",
            operation,
            run.operation ? "operation in progress" : "latest operation",
          ),
      ],
      aside: extendable && expiresAt && h(Extend, { name, expiresAt }),
    },
    next && command(next),
  );
}
