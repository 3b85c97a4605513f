package dev.baton.benchmark.suite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SuiteTest {
  private static final String GOOD = "SuiteTest$Good";
  private static final String BROKEN = "SuiteTest$Broken";

  @TempDir Path root;
  private Path page;

  static final class Good {
    public static void main(String[] args) {
      System.out.println("a remark");
      new Table("A | B").row("$%.1f | \\", 1.25).print();
      new Table("C").row("%d", 2).print();
    }
  }

  static final class Broken {
    public static void main(String[] args) {
      new Table("A").row("%d", 1).print();
      System.exit(3);
    }
  }

  @BeforeEach
  void placeThePage() throws IOException {
    page = root.resolve(Suite.PAGE);
    Files.createDirectories(page.getParent());
  }

  @Test
  void aFailureOrAMissingProgramCostsNoOtherFigures() throws Exception {
    String old = place(BROKEN, "| old |\n");
    Files.writeString(page, old + place(GOOD, "| old |\n") + "Prose\n" + place(GOOD, ""));

    Map<String, String> problems =
        new Suite(root, List.of("1024", "3"))
            .run(
                List.of(
                    new Benchmark("a.LackingBenchmark", Need.program("no-such-program")),
                    new Benchmark(Broken.class.getName()),
                    new Benchmark(Good.class.getName())));

    assertThat(problems)
        .containsOnly(
            Map.entry("Lacking", "it needs no-such-program on PATH"),
            Map.entry(BROKEN, "it ended with status 3"));
    assertThat(Files.readString(page))
        .isEqualTo(
            old
                + place(GOOD, "| A | B |\n|---|---|\n| $1.3 | \\ |\n")
                + "Prose\n"
                + place(GOOD, "| C |\n|---|\n| 2 |\n"));
  }

  @Test
  void figuresOfAnotherSizeAreNotWritten() throws Exception {
    String old = place(GOOD, "") + place(GOOD, "");
    Files.writeString(page, old);

    assertThat(
            new Suite(root, List.of("64", "3")).run(List.of(new Benchmark(Good.class.getName()))))
        .isEmpty();
    assertThat(Files.readString(page)).isEqualTo(old);
  }

  @Test
  void aLostMarkerChangesNothing() throws IOException {
    String old = "<!-- figures: A -->\n| old |\nProse\n" + place("A", "| old |\n");
    Files.writeString(page, old);

    assertThatThrownBy(() -> new Page(page).write("A", "| 1 |\n\n| 2 |\n"))
        .hasMessageContaining("it printed 2 tables, but " + page + " has 1");
    assertThat(Files.readString(page)).isEqualTo(old);
  }

  @Test
  void aPageKeepsItsLineEndings() throws IOException {
    Files.writeString(page, place("A", "| old |\n").replace("\n", "\r\n"));

    new Page(page).write("A", "| new |\n");

    assertThat(Files.readString(page)).isEqualTo(place("A", "| new |\n").replace("\n", "\r\n"));
  }

  @Test
  void namesChooseBenchmarks() {
    assertThat(Suite.choose("move, Deploy"))
        .extracting(Benchmark::name)
        .containsExactly("Move", "Deploy");
    assertThatThrownBy(() -> Suite.choose("Move,Mov")).hasMessageContainingAll("`Mov`", "Deploy");
  }

  @Test
  void theManualHasAPlaceForEveryBenchmark() throws IOException {
    Page manual = new Page(Path.of(System.getProperty("baton.root"), Suite.PAGE));
    for (Benchmark benchmark : Suite.choose("all")) {
      assertThat(manual.places(benchmark.name())).as(benchmark.name()).isPositive();
    }
  }

  private static String place(String name, String table) {
    return "<!-- figures: " + name + " -->\n" + table + "<!-- end -->\n";
  }
}
