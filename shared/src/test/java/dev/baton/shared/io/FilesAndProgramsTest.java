package dev.baton.shared.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Replacing a file and finding a program. */
class FilesAndProgramsTest {
  @TempDir Path folder;

  @Test
  void aReplacedFileIsPrivateAndAlone() throws IOException {
    Path file = Files.writeString(folder.resolve("login"), "old");

    Durable.replacePrivate(file, "new");

    assertThat(file).hasContent("new");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-------");
    assertThat(folder.toFile().list()).containsExactly("login");
  }

  @Test
  void aReplacementThatFailsLeavesNoDraft() throws IOException {
    Path taken = Files.createDirectories(folder.resolve("login/full")).getParent();

    assertThatThrownBy(() -> Durable.replacePrivate(taken, "new")).isInstanceOf(IOException.class);

    assertThat(folder.toFile().list()).containsExactly("login");
  }

  @Test
  void eachDirectoryThatIsCreatedIsPrivate() throws IOException {
    Durable.createPrivateDirectories(folder.resolve("a/b"));
    Durable.createPrivateDirectories(folder.resolve("a/b"));

    for (String name : List.of("a", "a/b")) {
      assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(folder.resolve(name))))
          .isEqualTo("rwx------");
    }
  }

  @Test
  void theFirstFileThatCanBeRunIsFound() throws IOException {
    Files.createDirectories(folder.resolve("a/tofu"));
    Files.createFile(Files.createDirectory(folder.resolve("b")).resolve("tofu"));
    Path wanted = program("c/tofu");
    program("d/tofu");

    SearchPath path = new SearchPath("%1$s/a:%1$s/b:%1$s/c:%1$s/d".formatted(folder));

    assertThat(path.find("tofu")).contains(wanted);
    assertThat(path.find("terraform")).isEmpty();
  }

  @Test
  void aRelativeEntryIsPassedOverButANameWithASlashIsAPath() throws IOException {
    Path program = program("bin/tofu");
    Path relative = Path.of("").toAbsolutePath().relativize(program);

    assertThat(new SearchPath(":" + relative.getParent()).find("tofu")).isEmpty();
    assertThat(SearchPath.in(Map.of()).find(relative.toString()).map(Path::normalize))
        .contains(program);
  }

  private Path program(String name) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.createFile(
        file, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
  }
}
