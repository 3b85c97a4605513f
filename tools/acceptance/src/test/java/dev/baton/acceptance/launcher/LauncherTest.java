package dev.baton.acceptance.launcher;

import static dev.baton.acceptance.launcher.Checkout.SOURCE;
import static dev.baton.acceptance.launcher.Checkout.finish;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.acceptance.launcher.Checkout.Result;
import dev.baton.acceptance.support.Programs;
import dev.baton.contracts.Race;
import dev.baton.standin.os.Jvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class LauncherTest {
  private Checkout checkout;

  @BeforeEach
  void create(@TempDir Path directory) throws IOException {
    checkout = new Checkout(directory.toRealPath());
  }

  @Test
  void becomesJavaInTheCallersDirectoryThroughLinksWithArgumentsAndInputIntact() throws Exception {
    Files.createSymbolicLink(checkout.elsewhere.resolve("link"), Path.of("../my checkout/baton"));
    Path outer = Files.createSymbolicLink(checkout.elsewhere.resolve("outer"), Path.of("link"));

    Process process = checkout.start(outer.toString(), "a b", "*", "");
    process.getOutputStream().write("input\n".getBytes(UTF_8));

    assertThat(finish(process).out())
        .containsExactly(
            "" + process.pid(),
            checkout.elsewhere.toString(),
            "dev.baton.cli.Main",
            "a b",
            "*",
            "",
            "input",
            "first");
  }

  @Test
  void buildsOnceWhileNoMainSourceChanges() throws Exception {
    assertThat(checkout.run().err()).contains("building");
    checkout.write("tools/cli/src/test/java/MainTest.java", "a test");
    checkout.write("tools/cli/target/classes/Main.class", "a class");

    assertThat(checkout.run().err()).isEmpty();
    assertThat(checkout.builds()).isEqualTo(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {SOURCE, "pom.xml", "examples/app/fly.toml", "functions/new/pom.xml"})
  void rebuildsAfterAFileIsWrittenAndAfterItIsDeleted(String file) throws Exception {
    checkout.run();

    Path written = checkout.write(file, "second");
    checkout.run();
    assertThat(checkout.builds()).isEqualTo(2);

    Files.delete(written);
    checkout.run();
    assertThat(checkout.builds()).isEqualTo(3);
  }

  @Test
  void rebuildsAfterAChangeThatKeepsAFilesSizeAndDate() throws Exception {
    checkout.run();
    FileTime before = Files.getLastModifiedTime(checkout.root.resolve(SOURCE));

    Files.setLastModifiedTime(checkout.write(SOURCE, "other"), before);

    assertThat(checkout.run().out()).endsWith("other");
  }

  @Test
  void anEditorsSwapFileCostsNoBuild() throws Exception {
    checkout.run();
    checkout.write("tools/cli/src/main/java/.Main.java.swp", "unsaved");

    checkout.run();

    assertThat(checkout.builds()).isEqualTo(1);
  }

  @Test
  void aFileDatedInTheFutureCostsOneBuild() throws Exception {
    checkout.run();

    Files.setLastModifiedTime(
        checkout.root.resolve(SOURCE), FileTime.from(Instant.now().plusSeconds(3600)));
    checkout.run();
    checkout.run();

    assertThat(checkout.builds()).isEqualTo(2);
  }

  @Test
  void launchersThatStartTogetherShareOneBuild() throws Exception {
    checkout.write(SOURCE, "slow");

    List<Result> results = Race.of(3, launcher -> checkout.run());

    assertThat(results).allSatisfy(result -> assertThat(result.out()).endsWith("slow"));
    assertThat(checkout.builds()).isEqualTo(1);
  }

  @Test
  void takesOverTheLockOfALauncherThatDied() throws Exception {
    Process dead = checkout.start("true");
    dead.waitFor();
    Path builds = Files.createDirectory(checkout.root.resolve(".launcher"));
    Files.createSymbolicLink(builds.resolve("lock"), Path.of("" + dead.pid()));

    assertThat(checkout.run().out()).endsWith("first");
  }

  @Test
  void rebuildsLeaveARunningProcessItsJars() throws Exception {
    Process running = checkout.start(checkout.root.resolve("baton").toString(), "dev");
    running.inputReader().readLine();

    for (String version : List.of("second", "third", "fourth")) {
      checkout.write(SOURCE, version);
      assertThat(checkout.run().out()).endsWith(version);
    }

    assertThat(finish(running).out()).endsWith("first");
  }

  @Test
  void aFailedBuildNamesTheRealFileAndRunsNothingStale() throws Exception {
    checkout.run();
    Path source = checkout.write(SOURCE, "broken");

    Result result = checkout.run();

    assertRefused(result, source + ": broken");
    checkout.write(SOURCE, "mended");
    assertThat(checkout.run().out()).endsWith("mended");
  }

  @ParameterizedTest
  @CsvSource({"1.8.0_402, Java 8", "11.0.2, Java 11"})
  void refusesAnOldJdk(String version, String message) throws Exception {
    Files.writeString(checkout.jdk.resolve("release"), "JAVA_VERSION=\"" + version + "\"");

    assertRefused(checkout.run(), message + ". Install JDK 17");
  }

  @Test
  void refusesAJavaHomeWithoutACompilerOrWithoutJava() throws Exception {
    Files.delete(checkout.jdk.resolve("bin/javac"));
    assertRefused(checkout.run(), "has no javac");

    Files.delete(checkout.jdk.resolve("bin/java"));
    assertRefused(checkout.run(), "has no bin/java");
  }

  @Test
  void refusesAnOldMaven() throws Exception {
    checkout.env.put("MAVEN_VERSION", "3.6.3");

    assertRefused(checkout.run(), "Install Maven 3.8");
  }

  @Test
  void aReleaseRunsThroughALinkWithNeitherMavenNorACompiler() throws Exception {
    checkout.becomeARelease();
    Files.delete(checkout.jdk.resolve("bin/javac"));
    Path link =
        Files.createSymbolicLink(
            checkout.elsewhere.resolve("link"), Path.of("../my checkout/baton"));

    assertThat(finish(checkout.start(link.toString(), "a b")).out()).endsWith("a b", "released");
    assertThat(checkout.builds()).isZero();
  }

  @Test
  void aCopyOfTheScriptAloneSaysWhatIsMissing() throws Exception {
    Path copy = Files.copy(checkout.root.resolve("baton"), checkout.elsewhere.resolve("baton"));

    assertRefused(finish(checkout.start(copy.toString())), "Link to this script");
  }

  @Test
  void archivesClassesSilentlyAndAgainOnlyForAnotherJdkOrOtherJars() throws Exception {
    checkout.becomeARelease();
    assertThat(checkout.run())
        .extracting(it -> it.out().contains("chatter"), Result::err)
        .containsExactly(false, "");
    String first = checkout.archive();
    checkout.run();
    assertThat(checkout.archive()).isEqualTo(first);
    assertThat(checkout.rehearsals()).isEqualTo(1);

    Files.writeString(checkout.jdk.resolve("release"), "JAVA_VERSION=\"17.0.15\"\n");
    checkout.run();
    String second = checkout.archive();
    checkout.write("lib/baton-cli.jar", "upgraded in place");
    checkout.run();

    assertThat(List.of(first, second, checkout.archive()))
        .doesNotHaveDuplicates()
        .allSatisfy(it -> assertThat(Path.of(it)).startsWith(checkout.root).hasContent("classes"));
  }

  @Test
  void launchersThatStartTogetherLeaveOneWholeArchive() throws Exception {
    checkout.becomeARelease();

    List<Result> results = Race.of(3, launcher -> checkout.run());

    assertThat(results).allSatisfy(result -> assertThat(result.out()).endsWith("released"));
    assertThat(checkout.root.resolve("cache").toFile().listFiles())
        .singleElement()
        .satisfies(it -> assertThat(it).hasContent("classes"));
  }

  @ParameterizedTest
  @CsvSource({"1, 1", "137, 2"})
  void runsWithoutAnArchiveThatFailedAndRetriesOnlyOneThatWasKilled(String exit, int tries)
      throws Exception {
    checkout.becomeARelease();
    checkout.env.put("AFTER_DUMP", "exit " + exit);

    checkout.run();

    assertThat(checkout.run().out()).endsWith("released");
    assertThat(checkout.archive()).isEmpty();
    assertThat(checkout.rehearsals()).isEqualTo(tries);
  }

  @Test
  void ctrlCWhileClassesAreArchivedStopsTheCommand() throws Exception {
    checkout.becomeARelease();
    checkout.env.put("AFTER_DUMP", "kill -s INT $PPID; exit 130");
    var hearing = new ProcessBuilder(checkout.root.resolve("baton").toString(), "deploy");
    Jvm.detach(hearing);

    Result result = finish(checkout.start(hearing.command().toArray(String[]::new)));

    assertThat(result).isEqualTo(new Result(130, List.of(), ""));
    assertThat(checkout.root.resolve("cache")).isEmptyDirectory();
  }

  @Test
  void aReadOnlyReleaseKeepsItsArchiveInTheUsersCacheOrDoesWithout() throws Exception {
    checkout.becomeARelease();
    Files.setPosixFilePermissions(checkout.root, PosixFilePermissions.fromString("r-xr-xr-x"));
    List<String> command = new ArrayList<>();
    if (Files.isWritable(checkout.root)) {
      command.add(Programs.require("setpriv", "root may write anywhere").toString());
      command.addAll(List.of("--bounding-set=-dac_override", "--inh-caps=-dac_override"));
    }
    command.add(checkout.root.resolve("baton").toString());

    assertThat(finish(checkout.start(command.toArray(String[]::new))).err()).isEmpty();
    assertThat(checkout.archive()).startsWith(checkout.env.get("XDG_CACHE_HOME"));

    checkout.env.put("XDG_CACHE_HOME", checkout.root.toString());
    Result result = finish(checkout.start(command.toArray(String[]::new)));
    assertThat(result.out()).endsWith("released");
    assertThat(result.err() + checkout.archive()).isEmpty();
  }

  private static void assertRefused(Result result, String message) {
    assertThat(result.err()).contains(message);
    assertThat(result.out()).isEmpty();
    assertThat(result.exit()).isEqualTo(2);
  }
}
