import { h } from "preact";
import { withQuery } from "../lib/api.js";
import { capital } from "../lib/words.js";
import { command, prose, Row, timely } from "./layout.js";
import { when } from "./when.js";

/** @type {Record<string, string>} */
const TITLES = {
  "plane.halted": "The control plane is halted",
  "instance.down": "An instance is down",
  "box.silent": "A box is silent",
  "operation.approval": "Waiting for approval",
  "operation.waiting": "Waiting for a person",
  "operation.overdue": "An operation is overdue",
  "run.expiring": "A run expires soon",
  "run.destroy_failed": "A run could not be destroyed",
  "capacity.billing": "VMs are billing",
  "app.frozen": "Frozen",
};

/**
 * The page on which it can be dealt with, and a word for that.
 * @param {Concern} concern
 * @returns {[string, string] | undefined}
 */
function remedy({ type, operation, box, app }) {
  if (operation) return [`#/operations/${operation}`, "Review"];
  if (type.startsWith("run.")) return [withQuery("#/runs", { app: app ?? null }), "See runs"];
  if (type.startsWith("capacity.")) return ["#/capacity", "See capacity"];
  if (box) return [`#/boxes/${box}`, `See ${box}`];
  return app ? [`#/apps/${app}`, `See ${app}`] : undefined;
}

/** @param {Concern} concern */
export function concernRow(concern) {
  const { id, type, urgent, message, next, app, box, since } = concern;
  const [href, label] = remedy(concern) ?? [];
  const grave = /^(plane|instance|box)\.|failed$|overdue$/.test(type);
  return h(
    Row,
    {
      key: id,
      tone: urgent ? (grave ? "bad" : "warn") : "quiet",
      title: TITLES[type] ?? capital(type.replace(/[._]/g, " ")),
      facts: [app ?? box, type !== "run.expiring" && when(since, "began")],
      aside: href && h("a", { class: "button", href }, label),
    },
    h("p", null, prose(message, timely)),
    command(next),
  );
}
