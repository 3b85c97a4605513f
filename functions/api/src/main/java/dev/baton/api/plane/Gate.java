package dev.baton.api.plane;

import dev.baton.shared.Platform;
import dev.baton.shared.http.Response;
import dev.baton.shared.plane.Halt;
import dev.baton.shared.plane.Halt.Stage;
import dev.baton.shared.plane.Halts;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.regex.Pattern;

/** Turns away the requests that a halted plane must not carry out. */
public final class Gate {
  private static final Pattern ALWAYS =
      Pattern.compile("/v1/(plane|console|probes|credentials|whoami|version|openapi[.\\w]*)(/.*)?");

  /** A half-loaded table would pass a missing state off as an empty one. */
  private static final Pattern WHILE_PARTIAL = Pattern.compile("/v1/(attention|audit|tokens)");

  /** Whoever holds a leaked admin token can read every secret of a plane that is being exported. */
  private static final Pattern REVOCATION = Pattern.compile("DELETE /v1/tokens/[^/]+");

  /** What else a person may have to do again before a plane with older data acts. */
  private static final Pattern PRECAUTIONS =
      Pattern.compile("POST /v1/boxes/[^/]+/fence|PUT /v1/apps/[^/]+/freeze");

  private final Platform platform;
  private final Halts halts;
  private final Duration trust;
  private volatile Instant seenRunning = Instant.EPOCH;

  public Gate(Platform platform, Site site) {
    this.platform = platform;
    this.halts = new Halts(platform);
    this.trust = site.trust();
  }

  /** Throws the halt's refusal unless a person's request is harmless. */
  public void admit(String method, String path) {
    if (ALWAYS.matcher(path).matches()) {
      return;
    }
    boolean reads = method.equals("GET");
    Optional<Halt> halt = reads ? recent() : current();
    if (halt.isEmpty()) {
      return;
    }
    if (!isHarmless(method, path, halt.get())) {
      throw halt.get().refusal();
    }
  }

  /**
   * The answer to an agent or a runner, if the plane is halted. They take it for an outage, and so
   * keep everything as it is.
   */
  public Optional<Response> turnAway() {
    return recent().map(halt -> Response.error(503, "halted", halt.message()));
  }

  private static boolean isHarmless(String method, String path, Halt halt) {
    boolean partial = halt.is(Stage.IMPORTING, Stage.CLEARING);
    if (method.equals("GET")) {
      return !partial || WHILE_PARTIAL.matcher(path).matches();
    }
    String request = method + " " + path;
    return REVOCATION.matcher(request).matches()
        ? !partial
        : halt.is(Stage.IMPORTED, Stage.RESTORED) && PRECAUTIONS.matcher(request).matches();
  }

  private Optional<Halt> recent() {
    Instant now = platform.now();
    return !now.isBefore(seenRunning) && now.isBefore(seenRunning.plus(trust))
        ? Optional.empty()
        : current();
  }

  private Optional<Halt> current() {
    Instant asked = platform.now();
    Optional<Halt> halt = halts.current();
    seenRunning = halt.isEmpty() ? asked : Instant.EPOCH;
    return halt;
  }
}
