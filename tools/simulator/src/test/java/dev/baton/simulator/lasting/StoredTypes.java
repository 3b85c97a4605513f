package dev.baton.simulator.lasting;

import static java.util.Map.entry;

import dev.baton.shared.state.Expired;
import dev.baton.shared.store.Item;
import dev.baton.shared.table.Stored;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Which class reads which item. */
final class StoredTypes {
  /** The classes, below {@code dev.baton}, by how their keys begin. */
  private static final Map<String, String> BY_KEY =
      Map.ofEntries(
          entry("admission(#.*)?", "shared.state.Admission"),
          entry("attachments#.*", "shared.engine.Attachments$Attachment"),
          entry("audit", "shared.state.AuditEntry"),
          entry("box", "shared.box.Signed"),
          entry("capacity-key#.*", "capacity.contract.Keys$Joined"),
          entry("claim#.*", "shared.state.Claim"),
          entry("console", "api.console.SignIn"),
          entry("conversion#.*", "move.contract.order.Conversions$Note"),
          entry("document#.*", "shared.table.Documents$Part"),
          entry("flag", "shared.table.Flag"),
          entry("flag-census", "shared.attention.Census$Place"),
          entry("health/probe#.*", "shared.health.Probes$Answer"),
          entry("health/(reaper|notify)", "shared.health.Heartbeat$Beat"),
          entry("job#.*", "terraform.contract.record.Job"),
          entry("(lineage|place)#.*", "terraform.contract.record.Reservations$Seats"),
          entry("news", "shared.attention.News"),
          entry("notice#.*", "notify.contract.Notice"),
          entry("observation#.*", "shared.engine.Observations$Observation"),
          entry("operation#.*", "shared.state.Operation"),
          entry("operations(#.*)?", "shared.engine.Listings$Entry"),
          entry("plane", "shared.plane.PlaneState"),
          entry("policy", "deploy.contract.Approvals$AppPolicy"),
          entry("presence#.*", "shared.box.Presence"),
          entry("record#capacity", "capacity.contract.record.Capacity"),
          entry("record#capacity-successor", "capacity.contract.record.Successor"),
          entry("record#fly-app", "deploy.contract.FlyApp"),
          entry("record#fly-earlier-config", "deploy.work.InPlace$Earlier"),
          entry("record#fly-release", "deploy.contract.PastRelease"),
          entry("record#holdings", "bundle.contract.inventory.Holdings"),
          entry("record#instance", "move.contract.record.Instance"),
          entry("record#run", "terraform.contract.record.Deployment"),
          entry("record#run-litter", "terraform.contract.record.Litter"),
          entry("record#runs#.*", "terraform.contract.record.Listed"),
          entry("router", "shared.box.Routers$Entry"),
          entry("run-state#.*", "terraform.contract.record.Version"),
          entry("timeline#.*", "shared.state.Event"),
          entry("tokens", "shared.access.Token"),
          entry("webhook", "notify.contract.Webhook"));

  private StoredTypes() {}

  /** For a record, the class of its content. */
  static Class<?> of(Item item) {
    if (Expired.is(item)) {
      return Expired.class;
    }
    return BY_KEY.entrySet().stream()
        .filter(it -> item.key().toString().matches(it.getKey() + "(/.*)?"))
        .<Class<?>>map(it -> load("dev.baton." + it.getValue()))
        .findFirst()
        .orElseThrow(() -> new AssertionError("StoredTypes has no class for " + item.key()));
  }

  /** Every class of the functions and of what they share that can be an item's content. */
  static List<Class<?>> inTheSources() throws IOException {
    Path root = Path.of(System.getProperty("baton.root"));
    List<Class<?>> found = new ArrayList<>();
    for (String module : List.of("shared", "functions")) {
      try (Stream<Path> files = Files.walk(root.resolve(module))) {
        for (Path file :
            files.filter(it -> it.toString().matches(".*/src/main/.*\\.java")).toList()) {
          if (Files.readString(file).matches("(?s).*\\bStored\\b.*")) {
            String name = file.toString().replaceAll(".*/src/main/java/|\\.java$", "");
            withNested(load(name.replace('/', '.'))).forEach(found::add);
          }
        }
      }
    }
    found.removeIf(it -> it.isInterface() || !Stored.class.isAssignableFrom(it));
    return found;
  }

  private static Stream<Class<?>> withNested(Class<?> type) {
    return Stream.concat(
        Stream.of(type), Stream.of(type.getDeclaredClasses()).flatMap(StoredTypes::withNested));
  }

  private static Class<?> load(String name) {
    try {
      return Class.forName(name);
    } catch (ClassNotFoundException e) {
      throw new AssertionError(name + " is not on the simulator's class path", e);
    }
  }
}
