import { h } from "preact";
import { withQuery } from "../lib/api.js";
import { usePlace } from "../lib/place.js";
import { link, Page } from "../parts/layout.js";
import { paged } from "../parts/paged.js";
import { RunRow } from "../parts/run-row.js";

export function RunsPage() {
  const app = usePlace().query.get("app");
  return h(
    Page,
    { title: "Runs", above: app && link("apps", app) },
    paged({
      path: withQuery("/runs", { app }),
      field: "runs",
      row: (/** @type {Run} */ run) => h(RunRow, { key: run.name, run, app: run.app }),
      empty:
        "No runs yet. `baton run adopt` hands Baton a Terraform folder, to be destroyed on time.",
    }),
  );
}
