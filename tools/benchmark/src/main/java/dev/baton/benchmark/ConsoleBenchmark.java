package dev.baton.benchmark;

import dev.baton.benchmark.suite.Table;
import dev.baton.shared.store.Item;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** What the console's home page costs with a small table and with a large one. */
public final class ConsoleBenchmark {
  private static final int ROUNDS = 301;

  private ConsoleBenchmark() {}

  public static void main(String[] args) throws IOException, InterruptedException, SQLException {
    List<Item> deployed;
    try (Rig rig = new Rig()) {
      rig.deploy(CopiedApps.ORIGINAL, 2, Map.of("settle", "0s"));
      deployed = rig.items();
    }
    try (HomePage small = new HomePage(new CopiedApps(deployed, 25, 1));
        HomePage large = new HomePage(new CopiedApps(deployed, 1_000, 100))) {
      long[] smallNanos = new long[ROUNDS];
      long[] largeNanos = new long[ROUNDS];
      for (int round = 0; round < ROUNDS; round++) {
        smallNanos[round] = small.load().nanos();
        largeNanos[round] = large.load().nanos();
      }
      Table table =
          new Table(
              "In the table | Requests | Calls to the table | Items read | Time, over the first"
                  + " row's");
      row(table, small, 1);
      row(table, large, median(largeNanos) / median(smallNanos));
      table.print();
    }
  }

  private static double median(long[] nanos) {
    Arrays.sort(nanos);
    return nanos[nanos.length / 2];
  }

  private static void row(Table table, HomePage page, double time) {
    HomePage.Cost cost = page.load();
    table.row("%s | %d | %d | %d | %.2f", page, cost.requests(), cost.calls(), cost.items(), time);
  }
}
