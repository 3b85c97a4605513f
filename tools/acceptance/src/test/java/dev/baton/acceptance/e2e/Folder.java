package dev.baton.acceptance.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.runner.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** A person's folder with a module in it, and their own Terraform. */
public final class Folder {
  public final Path path;
  final Map<String, String> env = new HashMap<>();
  private final Path binary;

  public Folder(Path path, Path binary) throws IOException {
    this.path = Files.createDirectories(path);
    this.binary = binary;
    env.put("PATH", System.getenv("PATH"));
    env.put("HOME", Files.createTempDirectory(path.getParent(), "home").toString());
    env.put("CHECKPOINT_DISABLE", "1");
    env.put("AWS_EC2_METADATA_DISABLED", "true");
    env.put("TF_INPUT", "0");
    env.put("TF_CLI_ARGS", "-no-color");
  }

  public Path write(String name, String text) throws IOException {
    return Files.writeString(path.resolve(name), text);
  }

  Process start(String... args) throws IOException {
    ProcessBuilder builder = new ProcessBuilder(binary.toString()).directory(path.toFile());
    builder.command().addAll(List.of(args));
    builder.environment().clear();
    builder.environment().putAll(env);
    return builder.redirectErrorStream(true).redirectOutput(log().toFile()).start();
  }

  /** Runs a command, and returns what it printed. */
  public String terraform(int exit, String... args) throws Exception {
    Process process = start(args);
    process.waitFor(Baton.PATIENCE.multipliedBy(3).toSeconds(), TimeUnit.SECONDS);
    String output = Files.readString(log());
    assertThat(process.destroyForcibly().waitFor()).as("%s", output).isEqualTo(exit);
    return output;
  }

  public void delete() throws IOException {
    Workspace.delete(path);
  }

  private Path log() {
    return Path.of(env.get("HOME"), "log");
  }
}
