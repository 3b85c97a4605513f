import { h } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { withQuery } from "../lib/api.js";
import { usePlace } from "../lib/place.js";
import { badge } from "../parts/badge.js";
import { link, Page, Row } from "../parts/layout.js";
import { paged } from "../parts/paged.js";
import { when } from "../parts/when.js";

/** By query parameter: a label and an example. */
const FILTERS = {
  app: ["App", "shop"],
  actor: ["Token", "ci"],
  action: ["Action", "approve"],
  operation: ["Operation", "op-…"],
  since: ["Since", "24h"],
  until: ["Until", "1h"],
};

/** @param {AuditEntry} entry */
function entryRow({
  id,
  at,
  actor,
  action,
  subject,
  outcome,
  app,
  operation,
  state,
  reason,
  details = {},
  repeats,
}) {
  return h(
    Row,
    {
      key: id,
      title: [
        `${action} `,
        h(
          "span",
          { class: "subject" },
          operation ? link("operations", operation, subject) : subject,
        ),
      ],
      badge: outcome === "done" ? state && badge(state) : badge(outcome),
      facts: [
        `by ${actor}`,
        app && (app === "*" ? "every app" : ["of ", link("apps", app)]),
        when(at),
        repeats && "repeated",
        ...Object.entries(details).map(([name, value]) => `${name}: ${value}`),
      ],
    },
    reason && h("p", null, reason),
  );
}

/** @param {{chosen: Record<string, string>}} props */
function Filters({ chosen }) {
  const form = useRef(/** @type {HTMLFormElement | null} */ (null));
  // The fields follow the address, and are otherwise left to whoever types in them.
  useEffect(() => {
    for (const input of form.current?.querySelectorAll("input") ?? [])
      input.value = chosen[input.name] ?? "";
  }, [JSON.stringify(chosen)]);

  /** @param {Event} event */
  function apply(event) {
    event.preventDefault();
    const inputs = [...(form.current?.querySelectorAll("input") ?? [])];
    location.hash = withQuery(
      "#/audit",
      Object.fromEntries(inputs.map((it) => [it.name, it.value.trim()])),
    );
  }

  const fields = Object.entries(FILTERS).map(([name, [label, example]]) =>
    h(
      "label",
      null,
      label,
      h("input", {
        name,
        placeholder: `e.g. ${example}`,
        autocapitalize: "none",
        spellcheck: false,
      }),
    ),
  );
  return h(
    "form",
    { ref: form, class: "filters", "aria-label": "Filters", onSubmit: apply },
    fields,
    h("button", { type: "submit" }, "Filter"),
  );
}

export function AuditPage() {
  const { query } = usePlace();
  const chosen = Object.fromEntries(
    Object.keys(FILTERS).map((name) => [name, query.get(name) ?? ""]),
  );
  return h(
    Page,
    { title: "Audit log" },
    h(Filters, { chosen }),
    paged({
      path: withQuery("/audit", chosen),
      field: "entries",
      row: entryRow,
      empty: "Nothing matches. Widen the time, or empty a filter.",
    }),
  );
}
