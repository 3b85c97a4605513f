import { h } from "preact";
import { withQuery } from "../lib/api.js";
import { usePlace } from "../lib/place.js";
import { link, Page } from "../parts/layout.js";
import { operationRow } from "../parts/operation-row.js";
import { paged } from "../parts/paged.js";

export function OperationsPage() {
  const app = usePlace().query.get("app");
  return h(
    Page,
    { title: "Operations", above: app && link("apps", app) },
    paged({
      path: withQuery("/operations", { app }),
      field: "operations",
      row: operationRow,
      empty: "No operations yet. `baton deploy` starts one.",
    }),
  );
}
