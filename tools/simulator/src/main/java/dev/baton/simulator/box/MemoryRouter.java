package dev.baton.simulator.box;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.agent.port.Traefik;
import dev.baton.agent.route.RouteFile;
import dev.baton.shared.Json;
import dev.baton.simulator.Scheduler;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** A stand-in for Traefik, which loads its directory a little after each change. */
public final class MemoryRouter {
  private static final Duration TIME_TO_LOAD = Duration.ofMillis(100);

  private final Scheduler scheduler;
  private final Map<String, String> files = new TreeMap<>();
  private final Map<String, JsonNode> served = new TreeMap<>();
  private boolean failing;

  MemoryRouter(Scheduler scheduler) {
    this.scheduler = scheduler;
  }

  /** Each {@code HOST:PORT} to which it sends a host's requests. A box's host is its name. */
  public List<String> servers(String host) {
    return values(host, "url").stream().map(url -> url.substring("http://".length())).toList();
  }

  /** A failing router loads nothing, and goes on serving what it had. */
  public void setFailing(boolean fail) {
    failing = fail;
    scheduler.after(TIME_TO_LOAD, this::load);
  }

  Map<String, String> save() {
    return new TreeMap<>(files);
  }

  void load(Map<String, String> saved) {
    files.putAll(saved);
    load();
  }

  Traefik port(Life life) {
    return new Traefik() {
      @Override
      public void write(String host, String text) {
        change("write route " + host, () -> files.put(host, text));
      }

      @Override
      public void delete(String host) {
        change("delete route " + host, () -> files.remove(host));
      }

      @Override
      public Optional<String> fault(String host, String version) {
        return life.call(
            "ask the router",
            false,
            () ->
                values(host, RouteFile.VERSION_HEADER).contains(version)
                    ? Optional.empty()
                    : Optional.of("it has not loaded the file"));
      }

      private void change(String what, Runnable effect) {
        life.change(
            what,
            () -> {
              effect.run();
              scheduler.after(TIME_TO_LOAD, MemoryRouter.this::load);
            });
      }
    };
  }

  private List<String> values(String host, String field) {
    return served.getOrDefault(host, Json.object()).findValuesAsText(field);
  }

  private void load() {
    if (!failing) {
      served.clear();
      files.forEach((host, text) -> served.put(host, Json.read(text, JsonNode.class)));
    }
  }
}
