import { h } from "preact";
import { capacityRow } from "../parts/capacity-row.js";
import { Page } from "../parts/layout.js";
import { paged } from "../parts/paged.js";

export function CapacityPage() {
  return h(
    Page,
    { title: "Capacity" },
    paged({
      path: "/capacity",
      field: "capacity",
      row: capacityRow,
      empty: "No requests yet. `baton capacity request` queues for VMs at Google.",
    }),
  );
}
