import { h } from "preact";
import { count } from "../lib/words.js";
import { badge } from "./badge.js";
import { command, link, Meta, prose, Row } from "./layout.js";
import { when } from "./when.js";

/** @param {Capacity} request */
export function capacityRow(request) {
  const {
    name,
    app,
    state,
    project,
    zone,
    mig,
    vms,
    runFor,
    grant,
    kept = [],
    successor,
    operation,
  } = request;
  const billing = [...(grant ? [grant] : []), ...kept].filter((it) => it.billing);
  const notes = [
    request.description,
    request.reason,
    grant?.doubt,
    request.mayHaveBeenGranted && "Google may have granted it unseen, so VMs may be billing.",
    successor &&
      `A request for ${count(successor.vms, "VM")} in ${successor.zone} waits to replace it.`,
  ];
  return h(
    Row,
    {
      key: name,
      title: operation ? link("operations", operation, name) : name,
      badge: [badge(state), billing.length > 0 && badge("billing")],
      facts: [
        `${count(vms, "VM")} for ${runFor}`,
        `${project}/${zone}/${mig}`,
        ["of ", link("apps", app)],
        `waited ${request.waited}`,
        state === "queued" && when(request.giveUpAt, "gives up"),
      ],
    },
    billing.map((it) =>
      h(Meta, { facts: [when(it.deleteAt, `Google deletes ${count(it.vms, "VM")}`)] }),
    ),
    notes.map((note) => note && h("p", null, prose(note))),
    request.next && command(request.next),
  );
}
