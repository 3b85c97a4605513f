package dev.baton.cli.demo;

import dev.baton.cli.output.Text;
import dev.baton.shared.Plural;
import java.util.List;

/**
 * What the demo of capacity came to, as the stand-in counted it.
 *
 * @param bought how many of the stand-in's requests were granted
 * @param queued how many still wait
 */
record CapacityReport(
    int asked, long bought, List<String> vms, boolean gaveUp, long queued, int vmsLeft) {
  boolean holds() {
    return bought == 1 && vms.size() == CapacityDemo.VMS && gaveUp && queued == 0 && vmsLeft == 0;
  }

  String toText() {
    return new Text()
        .line("Against the stand-in for Google, with the control plane killed while queued:")
        .field("asked", Plural.of(asked, "time"))
        .field("bought", Plural.of(bought, "time") + ": " + String.join(", ", vms))
        .field("deadline", gaveUp ? "a second request was cancelled at its own" : "was missed")
        .field("left", Plural.of(vmsLeft, "VM") + " and " + Plural.of(queued, "queued request"))
        .toString();
  }
}
