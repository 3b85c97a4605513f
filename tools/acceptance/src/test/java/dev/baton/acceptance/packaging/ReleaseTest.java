package dev.baton.acceptance.packaging;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.acceptance.support.Project;
import dev.baton.acceptance.support.Release;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What the release holds. The end-to-end tests run its jars, and the demos its launcher. */
class ReleaseTest {
  private Path release;

  @BeforeEach
  void unpack() throws Exception {
    release = Release.shared();
  }

  @Test
  void hasTheTemplateAndExactlyTheZipsThatItNames() throws Exception {
    List<String> named =
        Template.functions().stream().map(it -> Template.setting(it, "CodeUri").asText()).toList();

    assertThat(files("functions")).isNotEmpty().hasSameElementsAs(named);
    named.forEach(this::assertCopied);
    assertCopied("template.yaml");
  }

  @Test
  void hasWhatTheRunnersImageIsBuiltFrom() throws Exception {
    String image = Files.readString(release.resolve("tools/runner/Dockerfile"));

    assertCopied("tools/runner/" + image.split("COPY (?=target/)")[1].split(" ")[0]);
  }

  @Test
  void hasTheExamplesEventsAndCompletions() {
    List.of("examples/hello/fly.toml", "examples/systemd/baton-agent.service", "events/api.json")
        .forEach(this::assertCopied);
    assertThat(List.of("bash", "zsh", "fish"))
        .allSatisfy(
            shell ->
                assertThat(release.resolve("completions/baton." + shell))
                    .content()
                    .contains("rollback"));
  }

  @Test
  void hasEveryFileThatItsManualLinksTo() throws Exception {
    Pattern link = Pattern.compile("]\\(([\\w./-]+)[#)]");
    List<String> pages = files("").stream().filter(it -> it.endsWith(".md")).toList();

    assertThat(pages).contains("README.md", "docs/packaging.md");
    for (String page : pages) {
      assertThat(
              link.matcher(Files.readString(release.resolve(page)))
                  .results()
                  .map(it -> it.group(1)))
          .as(page)
          .allMatch(target -> Files.exists(release.resolve(page).resolveSibling(target)));
    }
  }

  @Test
  void hasNoToolForTests() throws Exception {
    assertThat(files("lib"))
        .isNotEmpty()
        .noneMatch(it -> it.matches(".*(junit|assertj|simulator|contracts|benchmark).*"));
  }

  private void assertCopied(String file) {
    assertThat(file).matches(it -> isSame(release.resolve(it), Project.root().resolve(it)));
  }

  private static boolean isSame(Path one, Path other) {
    try {
      return Files.mismatch(one, other) == -1;
    } catch (IOException missing) {
      return false;
    }
  }

  private List<String> files(String folder) throws Exception {
    try (Stream<Path> all = Files.walk(release.resolve(folder))) {
      return all.filter(Files::isRegularFile).map(it -> release.relativize(it).toString()).toList();
    }
  }
}
