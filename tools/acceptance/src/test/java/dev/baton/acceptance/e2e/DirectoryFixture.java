package dev.baton.acceptance.e2e;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.baton.acceptance.support.Programs;
import dev.baton.acceptance.support.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A {@code baton dev} directory and an agent's, as a kill left them. */
record DirectoryFixture(Path dir) {
  static final Path ROOT = Project.root().resolve("tools/acceptance/src/test/fixtures");
  static final String DEV = "dev";
  static final String AGENT = "agent";

  private static final String HOME = "@HOME@";
  private static final String DUMP = "baton.db.sql";

  /** A workload's handle begins with its boot, and must name no process where it is opened. */
  private static final String BOOT = "(?<=\"handle\":\")[0-9a-f-]{36}";

  private static final String OTHER_BOOT = "00000000-0000-0000-0000-000000000000";

  /** What belongs to processes that are gone, or is large and empty. */
  private static final String LEFT_OUT =
      "baton\\.db.*|env|dev\\.lock|reserve|logs/.*|.*\\.log|stand-in/(?!machines\\.json|images\\.json).*";

  static List<DirectoryFixture> all() throws IOException {
    try (Stream<Path> sets = Files.list(ROOT)) {
      return sets.filter(Files::isDirectory).sorted().map(DirectoryFixture::new).toList();
    }
  }

  /** A path on which the instance finds Python itself, and not a version manager's shim. */
  static String searchPath() throws IOException {
    Path launcher = Programs.require("python3", "the fixture's instance cannot run");
    Process asked =
        new ProcessBuilder(launcher.toString(), "-c", "import sys; print(sys.executable)").start();
    return Path.of(asked.inputReader().readLine()).getParent() + ":" + Site.path();
  }

  /** The table is kept as SQL, and the directories' own paths as a placeholder. */
  void save(Path dev, Path agent) throws IOException, SQLException {
    Files.createDirectory(dir);
    copy(dev, dir.resolve(DEV), dev.toString(), HOME);
    copy(agent, dir.resolve(AGENT), agent.toString(), HOME);
    List<String> dump = new ArrayList<>();
    try (Connection db = connect(dev);
        Statement sql = db.createStatement()) {
      for (String query :
          List.of(
              "SELECT replace(sql, char(10), ' ') FROM sqlite_schema WHERE sql IS NOT NULL",
              "SELECT 'PRAGMA user_version = ' || user_version FROM pragma_user_version",
              "SELECT format('INSERT INTO items VALUES (%Q, %Q, %d, %d, %Q, %s, %Q)', pk, sk,"
                  + " version, format, write_id, quote(due_at), body) FROM items ORDER BY pk,"
                  + " sk")) {
        try (ResultSet rows = sql.executeQuery(query)) {
          while (rows.next()) {
            dump.add(rows.getString(1).replace(dev.getParent().toString(), "/infra") + ";");
          }
        }
      }
    }
    Files.write(dir.resolve(DUMP), dump);
  }

  /** Makes both directories below {@code home}. */
  void unpack(Path home) throws IOException, SQLException {
    for (String part : List.of(DEV, AGENT)) {
      copy(dir.resolve(part), home.resolve(part), HOME, home.resolve(part).toString());
    }
    try (Connection db = connect(home.resolve(DEV));
        Statement sql = db.createStatement()) {
      db.setAutoCommit(false);
      for (String statement : Files.readAllLines(dir.resolve(DUMP))) {
        sql.execute(statement);
      }
      db.commit();
    }
  }

  @Override
  public String toString() {
    return dir.getFileName().toString();
  }

  private static Connection connect(Path dev) throws SQLException {
    return DriverManager.getConnection("jdbc:sqlite:" + dev.resolve("baton.db").toUri());
  }

  private static void copy(Path from, Path to, String text, String replacement) throws IOException {
    try (Stream<Path> files = Files.walk(from)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        String name = from.relativize(file).toString();
        if (!name.matches(LEFT_OUT)) {
          Path copy = to.resolve(name);
          Files.createDirectories(copy.getParent());
          String content = Files.readString(file, ISO_8859_1).replace(text, replacement);
          Files.writeString(copy, content.replaceAll(BOOT, OTHER_BOOT), ISO_8859_1);
          Files.setPosixFilePermissions(copy, PosixFilePermissions.fromString("rw-------"));
        }
      }
    }
  }
}
