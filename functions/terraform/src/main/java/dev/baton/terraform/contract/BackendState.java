package dev.baton.terraform.contract;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.baton.shared.Hashes;
import dev.baton.shared.Platform;
import dev.baton.shared.Refusal;
import dev.baton.shared.Unreadable;
import dev.baton.shared.access.Verb;
import dev.baton.shared.blob.Blobs;
import dev.baton.shared.engine.Admissions;
import dev.baton.shared.http.Need;
import dev.baton.shared.http.Request;
import dev.baton.shared.http.Response;
import dev.baton.shared.http.Route;
import dev.baton.shared.state.Order;
import dev.baton.shared.state.Run;
import dev.baton.terraform.contract.file.Parts;
import dev.baton.terraform.contract.file.StateFile;
import dev.baton.terraform.contract.model.State;
import dev.baton.terraform.contract.record.Deployment;
import dev.baton.terraform.contract.record.Deployments;
import dev.baton.terraform.contract.record.Folder;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The state's address in Terraform's {@code http} backend. */
final class BackendState {
  static final String PATH = "/v1/runs/{name}/backends/{id}";
  static final int MAX_BYTES = Route.LARGEST_BODY_BYTES;

  private final Platform platform;
  private final Deployments runs;
  private final Blobs blobs;

  BackendState(Platform platform, Blobs blobs) {
    this.platform = platform;
    this.runs = new Deployments(platform);
    this.blobs = blobs;
  }

  List<Route> routes() {
    Need run = new RunAccess(platform).need(Verb.RUN);
    return List.of(
        new Route("GET", PATH + "/state", run, this::get),
        new Route("POST", PATH + "/state", run, this::post, MAX_BYTES));
  }

  /**
   * Never a 404, which Terraform takes for an empty state and answers by making everything anew.
   */
  static Deployment addressed(Request request, Optional<Deployment> found) {
    return found
        .map(run -> RunAccess.allowed(request, Verb.RUN, run))
        .filter(run -> run.id().equals(request.path("id")) && run.status().isLive())
        .orElseThrow(
            () ->
                Refusal.conflict(
                    "run_absent",
                    "the run that this folder belonged to has been destroyed, or was never"
                        + " adopted"));
  }

  static void requireWithin(Deployment run, int bytes) {
    if (run.state().state().file().bytes() > bytes) {
      throw Refusal.tooLarge(
          "the state of %s is over %d MiB, too large for the backend: `baton run pull` and `down` still work"
              .formatted(run.name(), bytes >> 20));
    }
  }

  private Response get(Request request) {
    Deployment run = addressed(request, runs.find(Forms.name(request)));
    requireWithin(run, MAX_BYTES);
    try (InputStream in =
        StateFile.withoutBom(run.state().folder().open(blobs, run.state().state().file()))) {
      return Response.ok(new Response.Verbatim(new String(in.readAllBytes(), UTF_8)));
    } catch (IOException e) {
      throw new Unreadable("the state of " + run.name() + " cannot be read: " + e.getMessage());
    }
  }

  private Response post(Request request) {
    String name = Forms.name(request);
    addressed(request, runs.find(name));
    byte[] bytes = request.body().getBytes(UTF_8);
    requireChecksum(request, bytes);
    State state = describe(bytes);
    runs.change(
        name,
        found -> {
          Deployment run = addressed(request, Optional.of(found));
          if (isStored(run, state, bytes)) {
            return run;
          }
          requireHolder(run, request.query("ID"));
          Succession.require(run.facts(), state.facts(), false);
          Folder folder = Folder.of(run.id(), "backend");
          folder.write(blobs, state.file(), bytes);
          return runs.withNext(run, folder, state, request.caller()).withTouchedBy(null);
        });
    return Response.ok(Map.of());
  }

  /** What was adopted with a byte order mark is served without, and may come back so. */
  private static boolean isStored(Deployment run, State state, byte[] bytes) {
    String stored = run.state().state().file().sha256();
    return stored.equals(state.file().sha256())
        || stored.equals(Hashes.sha256("\uFEFF" + new String(bytes, UTF_8)));
  }

  /** With no id, as from {@code -lock=false}, nobody else may hold the run. */
  private void requireHolder(Deployment run, Optional<String> id) {
    Optional<String> holder = runs.claim(run.name()).unfinished().map(Run::id);
    if (!holder.equals(id.map(it -> Order.idFor(BackendLock.key(run.id(), it))))) {
      throw Refusal.conflict(
          "locked",
          holder
              .map(it -> run.name() + " is held by " + it)
              .orElse("that lock of " + run.name() + " is no longer held"));
    }
    if (id.isEmpty()) {
      new Admissions(platform).requireOpen(run.app());
    }
  }

  private static State describe(byte[] bytes) {
    try {
      return new State(
          Parts.describe(new ByteArrayInputStream(bytes), "the body"),
          StateFile.scan(new ByteArrayInputStream(bytes), "the body"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void requireChecksum(Request request, byte[] bytes) {
    String sent = request.headers().get("content-md5");
    try {
      if (sent != null
          && !sent.equals(
              Base64.getEncoder().encodeToString(MessageDigest.getInstance("MD5").digest(bytes)))) {
        throw Refusal.invalid("invalid_body", "the body does not match its Content-MD5");
      }
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every JDK has MD5", e);
    }
  }
}
