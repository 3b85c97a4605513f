package dev.baton.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.bundle.contract.file.BundleFile;
import dev.baton.deploy.contract.flytoml.FlyToml;
import dev.baton.move.contract.file.InstanceFile;
import dev.baton.shared.Json;
import java.util.List;
import java.util.function.Function;

/** The files that people write for Baton. */
final class ConfigFiles {
  private static final String MOST_OF_FLY_TOML =
      """
      app = 'shop'
      kill_signal = "SIGINT"
      kill_timeout = 5
      swap_size_mb = 512
      env = { A = 1, "B" = '''two''', C = true }
      processes = { web = "bin/web -p '80 80'", worker = "bin/work" }
      deploy = { strategy = "rolling", release_command = "migrate", wait_timeout = "2m" }
      mounts = [{ source = "data", destination = "/data", processes = ["worker"] }]
      vm = [{ size = "shared-cpu-2x", memory = "1gb", processes = ["web"] }]
      restart = [{ policy = "on-failure", retries = 3 }]
      files = [{ guest_path = "/a", raw_value = "YQ==" }]
      statics = [{ guest_path = "/public", url_prefix = "/static" }]
      metrics = { port = 9091, path = "/metrics" }
      checks.up = { type = "http", port = 8080, path = "/up", headers = { A = "b" } }
      [[services]]
      processes = ["web"]
      protocol = "tcp"
      internal_port = 8080
      auto_stop_machines = "stop"
      concurrency = { type = "requests", soft_limit = 20, hard_limit = 25 }
      ports = [{ port = 443, handlers = ["tls"], tls_options = { alpn = ["h2"] } }]
      tcp_checks = [{ interval = 15000, timeout = "2s", grace_period = "1s" }]
      """;

  private ConfigFiles() {}

  static Parser flyToml() {
    return parser(
        "fly-toml",
        text -> FlyToml.read(text, "fly.toml"),
        Disk.example("hello/fly.toml"),
        MOST_OF_FLY_TOML);
  }

  static Parser bundle() {
    return parser(
        "bundle",
        text -> BundleFile.read("bundle", text),
        Disk.example("pivot/control.jsonc"),
        Disk.example("pivot/foundation.jsonc"));
  }

  static Parser instance() {
    return parser(
        "instance",
        text -> InstanceFile.read("instance", text),
        Disk.example("orders/orders.jsonc"));
  }

  /** What is read can be stored, and is the same from an editor that adds a byte order mark. */
  private static Parser parser(String name, Function<String, Object> read, String... samples) {
    return Parser.ofText(
        name,
        text -> {
          String stored = Json.write(read.apply(text));
          if (!text.startsWith("\uFEFF")) {
            assertThat(Json.write(read.apply("\uFEFF" + text))).isEqualTo(stored);
          }
        },
        List.of(samples));
  }
}
