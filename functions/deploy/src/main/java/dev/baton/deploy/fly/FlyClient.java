package dev.baton.deploy.fly;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.deploy.contract.flytoml.Mount;
import dev.baton.shared.Durations;
import dev.baton.shared.Json;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One app's machines. Each method is one call, never retried: a step that fails is run again and
 * looks first. Any of them may throw {@link FlyException} or {@link NotYet}.
 */
public final class FlyClient {
  public static final Duration LEASE_TERM = Duration.ofMinutes(2);

  private static final String CREATE = "create";

  private final Caller caller;
  private final ReadAhead ahead;

  /**
   * What to create, or what to update a machine to.
   *
   * @param launch whether it boots
   */
  public record Launch(JsonNode config, boolean launch, @Nullable Integer secretsVersion) {
    private ObjectNode body(boolean cordoned) {
      ObjectNode body = Json.object().put("skip_service_registration", cordoned);
      body.put("skip_launch", !launch).set("config", config);
      return secretsVersion == null ? body : body.put("min_secrets_version", secretsVersion);
    }
  }

  /** Sends nothing after {@code deadline}. */
  public FlyClient(
      FlyAccess access, String app, Pacer pacer, InstantSource clock, Instant deadline) {
    this.caller = new Caller(access, app, pacer, clock, deadline);
    this.ahead = new ReadAhead(caller, clock);
  }

  /** The machines that are not gone. The list can lag, and has been seen wrongly empty. */
  public List<Machine> list() {
    return caller.ask(
        new Caller.Call("list", "", "GET", "/machines", null, null),
        json ->
            json.isArray() && json.valueStream().allMatch(it -> Machine.of(it).isPresent())
                ? Optional.of(json.valueStream().map(Machine::new).filter(Machine::exists).toList())
                : Optional.empty());
  }

  /** Asks Fly about the token itself. This is for a client whose app is the empty string. */
  public void tryToken() {
    caller.send(new Caller.Call("describe the token", "", "GET", "/tokens/current", null, null));
  }

  /** Empty only if Fly says that the machine is gone. */
  public Optional<Machine> get(String id) {
    return ahead
        .take(id)
        .or(() -> unless404(() -> caller.ask(read(id), Machine::of)))
        .filter(Machine::exists);
  }

  /** Says which machines are about to be read, in order, so that several can be read at once. */
  public void expect(List<String> ids) {
    ahead.expect(ids);
  }

  /** The digest of each of the app's secrets, by name. Values are never asked for. */
  public Map<String, String> secretDigests() {
    return caller.ask(
        new Caller.Call("list secrets", "", "GET", "/secrets", null, null),
        json -> {
          Map<String, String> digests = new TreeMap<>();
          for (JsonNode secret : json.path("secrets")) {
            digests.put(secret.path("name").asText(), secret.path("digest").asText());
          }
          return json.isContainerNode() ? Optional.of(digests) : Optional.empty();
        });
  }

  /** Throws {@link NotYet} unless a create may go out now, so that none is journalled in vain. */
  public void requireTurnToCreate() {
    caller.requireTurn(CREATE, "");
  }

  /** The machine is born cordoned. */
  public Machine create(String name, @Nullable String region, Launch launch) {
    ObjectNode body = launch.body(true).put("name", name);
    if (region != null) {
      body.put("region", region);
    }
    return caller.ask(new Caller.Call(CREATE, "", "POST", "/machines", null, body), Machine::of);
  }

  /**
   * Fly refuses it unless the machine is still at the version that was read. The machine is left
   * cordoned, unless it has a volume and was not.
   */
  public Machine update(Machine read, String nonce, Launch launch) {
    ObjectNode body =
        launch
            .body(read.isCordoned() || !read.config().hasVolume())
            .put("current_version", read.instance());
    return caller.ask(on(read.id(), "update", "POST", "", nonce, body), Machine::of);
  }

  public List<Volume> volumes() {
    return caller.ask(
        new Caller.Call("list volumes", "", "GET", "/volumes", null, null),
        json ->
            json.isArray()
                ? Optional.of(json.valueStream().flatMap(it -> Volume.of(it).stream()).toList())
                : Optional.empty());
  }

  /** There is no call here that deletes one. */
  public Volume createVolume(Mount mount, @Nullable String region) {
    ObjectNode body =
        Json.object()
            .put("name", mount.name())
            .put("size_gb", mount.sizeGb())
            .put("region", region);
    Optional.ofNullable(mount.snapshotRetention())
        .ifPresent(days -> body.put("snapshot_retention", days));
    return caller.ask(
        new Caller.Call("create a volume", "", "POST", "/volumes", null, body), Volume::of);
  }

  public void start(String id, String nonce) {
    caller.send(on(id, "start", "POST", "/start", nonce, null));
  }

  public void stop(String id, String nonce, @Nullable String signal, @Nullable Duration timeout) {
    ObjectNode body = Json.object();
    if (signal != null) {
      body.put("signal", signal);
    }
    if (timeout != null) {
      body.put("timeout", Durations.format(timeout));
    }
    caller.send(on(id, "stop", "POST", "/stop", nonce, body));
  }

  public void cordon(String id, String nonce) {
    caller.send(on(id, "cordon", "POST", "/cordon", nonce, null));
  }

  public void uncordon(String id, String nonce) {
    caller.send(on(id, "uncordon", "POST", "/uncordon", nonce, null));
  }

  public void delete(String id, @Nullable String nonce, boolean force) {
    caller.send(on(id, "delete", "DELETE", force ? "?force=true" : "", nonce, null));
  }

  /** Fly ignores the nonce here, and the write blanks the machine's check reports. */
  public void stamp(String id, String nonce, Map<String, String> metadata) {
    ObjectNode body = Json.object().set("metadata", Json.tree(metadata));
    caller.send(on(id, "write metadata of", "PATCH", "/metadata", nonce, body));
  }

  /** Acquires a lease, or with a nonce renews one. */
  public FlyLease lease(String id, @Nullable String nonce, String description) {
    return caller.ask(leaseCall(id, nonce, description), FlyLease::of);
  }

  /** Renews leases side by side, given their nonces by machine. Returns those that succeeded. */
  public Map<String, FlyLease> renewAll(Map<String, String> nonces, String description) {
    Map<String, FlyLease> renewed = new TreeMap<>();
    caller
        .askAll(
            nonces.entrySet().stream()
                .map(it -> leaseCall(it.getKey(), it.getValue(), description))
                .toList())
        .forEach((id, reply) -> FlyLease.of(reply).ifPresent(lease -> renewed.put(id, lease)));
    return renewed;
  }

  public Optional<FlyLease> currentLease(String id) {
    return unless404(
        () -> caller.ask(on(id, "read the lease of", "GET", "/lease", null, null), FlyLease::of));
  }

  /** Releases leases side by side, given their nonces by machine. Returns those that succeeded. */
  public Set<String> releaseAll(Map<String, String> nonces) {
    return caller
        .askAll(
            nonces.entrySet().stream().map(it -> releaseCall(it.getKey(), it.getValue())).toList())
        .keySet();
  }

  public void release(String id, String nonce) {
    caller.send(releaseCall(id, nonce));
  }

  private Caller.Call releaseCall(String id, String nonce) {
    return on(id, "release", "DELETE", "/lease", nonce, null);
  }

  private Caller.Call leaseCall(String id, @Nullable String nonce, String description) {
    long seconds = LEASE_TERM.toSeconds();
    ObjectNode body = Json.object().put("ttl", seconds).put("description", description);
    return on(id, "lease", "POST", "/lease?ttl=" + seconds, nonce, body);
  }

  static Caller.Call read(String id) {
    return new Caller.Call(Pacer.READ, id, "GET", "/machines/" + id, null, null);
  }

  /** Any such call outdates what was read ahead of the machine. */
  private Caller.Call on(
      String id,
      String action,
      String method,
      String path,
      @Nullable String nonce,
      @Nullable JsonNode body) {
    ahead.discard(id);
    return new Caller.Call(action, id, method, "/machines/" + id + path, nonce, body);
  }

  private static <T> Optional<T> unless404(Supplier<T> call) {
    try {
      return Optional.of(call.get());
    } catch (FlyException e) {
      if (e.status() == 404) {
        return Optional.empty();
      }
      throw e;
    }
  }
}
