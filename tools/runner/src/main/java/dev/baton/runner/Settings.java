package dev.baton.runner;

import dev.baton.shared.Refusal;
import dev.baton.shared.io.SearchPath;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** What the launcher and the operator have told the runner, through its environment. */
public record Settings(Map<String, String> env) {
  public static final String URL = "BATON_URL";
  public static final String TOKEN = "BATON_JOB_TOKEN";
  public static final String JOB_DIR = "BATON_JOB_DIR";
  static final String TERRAFORM = "BATON_TERRAFORM";
  static final String PLUGIN_DIR = "BATON_PLUGIN_DIR";

  /** The operator's variables that reach Terraform. */
  static final List<String> PASSED_ON =
      List.of(
          "PATH",
          "TMPDIR",
          "TZ",
          "LANG",
          "LC_ALL",
          "HTTP_PROXY",
          "HTTPS_PROXY",
          "NO_PROXY",
          "http_proxy",
          "https_proxy",
          "no_proxy",
          "SSL_CERT_FILE",
          "SSL_CERT_DIR",
          "TF_CLI_CONFIG_FILE",
          "TF_PLUGIN_CACHE_DIR");

  /** Whether a runner has any use for this variable of its launcher's. */
  public static boolean isInherited(String name) {
    return PASSED_ON.contains(name)
        || name.startsWith("AWS_")
        || List.of(TERRAFORM, PLUGIN_DIR).contains(name);
  }

  static Settings from(Map<String, String> env) {
    Settings settings = new Settings(Map.copyOf(env));
    if (!settings.url().matches("https?://[\\w.:\\[\\]-]+(/[\\w./-]*)?")) {
      throw Refusal.invalid("invalid_environment", URL + " must be the control plane's address");
    }
    if (!settings.token().matches("\\p{Graph}+")) {
      throw Refusal.invalid("invalid_environment", TOKEN + " must be the token of a job");
    }
    return settings;
  }

  String url() {
    return value(URL).orElse("").replaceFirst("/+$", "");
  }

  String token() {
    return value(TOKEN).orElse("");
  }

  Path jobDir() {
    return value(JOB_DIR)
        .map(Path::of)
        .orElseGet(() -> Path.of(System.getProperty("java.io.tmpdir")));
  }

  Optional<Path> pluginDir() {
    Optional<Path> dir = value(PLUGIN_DIR).map(it -> Path.of(it).toAbsolutePath());
    if (dir.isPresent() && !Files.isDirectory(dir.get())) {
      throw new Unfit(PLUGIN_DIR + " is " + dir.get() + ", which is not a directory");
    }
    return dir;
  }

  /**
   * The program to run.
   *
   * @param lockedByTerraform OpenTofu would refuse such a lock file, which names another registry
   */
  Path terraform(boolean lockedByTerraform) {
    SearchPath path = SearchPath.in(env);
    Optional<String> given = value(TERRAFORM);
    if (given.isPresent()) {
      return path.find(given.get())
          .orElseThrow(() -> new Unfit(TERRAFORM + " is " + given.get() + ", which is no program"));
    }
    return (lockedByTerraform ? Stream.of("terraform", "tofu") : Stream.of("tofu", "terraform"))
        .flatMap(name -> path.find(name).stream())
        .findFirst()
        .orElseThrow(
            () ->
                new Unfit(
                    "neither tofu nor terraform is on its PATH: install one, or set " + TERRAFORM));
  }

  Optional<String> value(String name) {
    return Optional.ofNullable(env.get(name)).map(String::strip).filter(it -> !it.isEmpty());
  }

  @Override
  public String toString() {
    return "Settings[" + url() + "]";
  }
}
