package dev.baton.simulator.plane;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.export.Plane;
import dev.baton.simulator.Call;
import dev.baton.simulator.KillSweep;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Each command is played once for each write of the API and each call of the client, with a kill
 * after it.
 */
class KilledHalfWayTest {
  @TempDir static Path folder;
  private static Path whole;
  private static Map<String, String> cargo;

  @BeforeAll
  static void export() {
    whole = folder.resolve("whole");
    try (Console source = Sample.plane()) {
      source.export(whole);
      cargo = source.cargo();
    }
  }

  @Test
  void anExportLeavesAWholeFileOrNone() {
    sweep(
        Sample::plane,
        console -> {
          Path file = folder.resolve("of-" + System.identityHashCode(console));
          new HaltChecker(console.world);
          Console.persist(
              () -> {
                assertThat(file).as("a file before the export has ended").doesNotExist();
                console.export(file);
              });
          assertThat(console.state()).isEqualTo("exported");
          try (Console target = Console.bare(2)) {
            target.load(file);
            assertThat(target.cargo()).isEqualTo(console.cargo());
          }
          assertThat(file.toFile().delete()).isTrue();
        });
  }

  @Test
  void anImportEndsVerifiedAndHalted() {
    sweep(
        () -> Console.bare(2),
        console -> {
          Console.persist(() -> console.load(whole));
          assertThat(console.state()).isEqualTo("imported");
          assertThat(console.cargo()).isEqualTo(cargo);
        });
  }

  @Test
  void aResumeRaisesEveryNumberBeforeAnythingActs() {
    sweep(
        KilledHalfWayTest::imported,
        console -> {
          HaltChecker checker = new HaltChecker(console.world);
          console.world.store().items().forEach(item -> checker.wrote("earlier", null, item));
          checker.tableGoes();
          Console.persist(console::resume);
          assertThat(console.state()).isEqualTo("running");
          assertThat(
                  console.world.store().items().stream()
                      .flatMap(it -> HaltChecker.numbers(it).values().stream()))
              .hasSizeGreaterThan(10)
              .allMatch(number -> number > 1_000_000);
        });
  }

  @Test
  void aClearingLeavesThePlaneEmpty() {
    sweep(
        KilledHalfWayTest::imported,
        console -> {
          Console.persist(() -> new Plane(console).clear());
          assertThat(console.state()).isEqualTo("running");
          assertThat(console.cargo()).isEmpty();
        });
  }

  private static Console imported() {
    Console console = Console.bare(2);
    console.load(whole);
    return console;
  }

  private static void sweep(Supplier<Console> planes, Consumer<Console> story) {
    AtomicInteger clientCalls = new AtomicInteger();
    int apiCalls =
        KillSweep.run(
            List.of("api"),
            call -> call.by("api") && call.port() != Call.Port.STORE_READ,
            faults -> {
              try (Console console = planes.get()) {
                faults.accept(console.world.faults());
                story.accept(console);
                return console.world.faults().injected();
              }
            });
    try (Console console = planes.get()) {
      console.after = what -> clientCalls.incrementAndGet();
      story.accept(console);
    }
    for (int nth = 1; nth <= clientCalls.get(); nth++) {
      try (Console console = planes.get()) {
        console.killAfter(nth);
        story.accept(console);
      }
    }
    assertThat(Math.min(apiCalls, clientCalls.get())).isGreaterThan(1);
  }
}
