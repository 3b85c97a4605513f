package dev.baton.local.google;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.baton.capacity.contract.Kinds;
import dev.baton.capacity.contract.record.Capacity;
import dev.baton.capacity.contract.record.State;
import dev.baton.capacity.contract.record.Successor;
import dev.baton.capacity.google.AccessTokens;
import dev.baton.capacity.google.GoogleAccess;
import dev.baton.capacity.google.HttpGoogle;
import dev.baton.shared.Durations;
import dev.baton.shared.Platform;
import dev.baton.shared.Refusal;
import dev.baton.shared.secrets.Secrets;
import dev.baton.shared.state.Claim;
import dev.baton.shared.state.Envelope;
import dev.baton.shared.table.Row;
import dev.baton.shared.table.Table;
import dev.baton.standin.os.Directory;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The Google that the variables name. Errors repeat no value, since any can hold a secret. */
public final class LocalGoogle {
  public static final String TOKEN = "GOOGLE_OAUTH_ACCESS_TOKEN";
  public static final String ADDRESS = "CLOUDSDK_API_ENDPOINT_OVERRIDES_COMPUTE";

  /** Not Google's own variable, which is often set for other programs and must buy nothing here. */
  public static final String KEY_FILE = "BATON_GOOGLE_CREDENTIALS";

  private static final String GRANT_AFTER = "BATON_STAND_IN_GRANT_AFTER";
  private static final String MEMORY = "google-in-use";
  private static final int MAX_BYTES = 16 * 1024;
  private static final Pattern ENDPOINT =
      Pattern.compile(
          "https?://([\\w.-]{1,253}|\\[[\\p{XDigit}:]{2,39}])(:\\d{1,5})?[\\w./~-]{0,500}/compute/v1/?");

  private final @Nullable String credential;
  private final URI address;
  private final Duration grantAfter;

  private LocalGoogle(@Nullable String credential, URI address, Duration grantAfter) {
    this.credential = credential;
    this.address = address;
    this.grantAfter = grantAfter;
  }

  public static LocalGoogle from(Map<String, String> env) {
    Optional<String> token = value(env, TOKEN);
    if (token.filter(it -> it.length() > MAX_BYTES || !it.matches("[\\w.~+/=-]+")).isPresent()) {
      throw invalid(
          TOKEN + " must be an access token, as `gcloud auth print-access-token` prints it");
    }
    if (token.isPresent() && value(env, KEY_FILE).isPresent()) {
      throw invalid("set " + TOKEN + " or " + KEY_FILE + ", not both");
    }
    Optional<String> credential = token.or(() -> value(env, KEY_FILE).map(LocalGoogle::read));
    Duration grantAfter =
        Durations.parse(value(env, GRANT_AFTER).orElse("10s"))
            .orElseThrow(() -> invalid(GRANT_AFTER + " must be a duration, such as 30s"));
    URI address =
        credential
            .flatMap(unused -> value(env, ADDRESS))
            .map(LocalGoogle::address)
            .orElse(GoogleAccess.GOOGLE);
    return new LocalGoogle(credential.orElse(null), address, grantAfter);
  }

  public boolean isStandIn() {
    return credential == null;
  }

  /** As a user would say it. */
  public String name() {
    return isStandIn() ? "the built-in stand-in for Google" : "Google at " + address;
  }

  /**
   * Refuses to change sides while a request is live, since the new side would call it gone while it
   * waits or bills at the old.
   */
  public GoogleAccess connect(Path dir, Platform platform) {
    return connect(dir, platform, UnaryOperator.identity());
  }

  /** The same, with a say in which credential is used, unless this is the stand-in. */
  public GoogleAccess connect(Path dir, Platform platform, UnaryOperator<Secrets> choice) {
    Directory directory = new Directory(dir);
    String before = directory.readText(MEMORY).orElse("").strip();
    if (!before.equals(name())) {
      if (!before.isEmpty()) {
        requireNothingLive(before, platform);
      }
      directory.writeText(MEMORY, name() + "\n");
    }
    if (credential == null) {
      return KeptCompute.open(dir, grantAfter);
    }
    HttpGoogle transport = new HttpGoogle();
    Secrets secrets = choice.apply(unused -> Optional.ofNullable(credential));
    return new GoogleAccess(
        address, transport, new AccessTokens(secrets, Map.of(), transport, platform.clock()));
  }

  private void requireNothingLive(String before, Platform platform) {
    Table table = new Table(platform);
    for (Row<Envelope> row : Capacity.TYPE.rows(table)) {
      if (isLive(row, table)) {
        throw Refusal.conflict(
            "provider_switch",
            "cannot switch to %s while the request %s is live at %s: start with %s and %s as they were and release it, or give another --dir"
                .formatted(name(), row.key().sort(), before, TOKEN, ADDRESS));
      }
    }
  }

  /** One that has only just started, or that waits to replace another, has yet to buy its VMs. */
  private static boolean isLive(Row<Envelope> row, Table table) {
    String request = row.key().sort();
    return Claim.read(table, Kinds.resource(request)).value().run() != null
        || Successor.TYPE.find(table, request).filter(it -> it.dueAt() != null).isPresent()
        || Capacity.TYPE
            .open(row.value())
            .filter(it -> it.state() == State.QUEUED || it.bought() || it.dueAt() != null)
            .isPresent();
  }

  private static URI address(String text) {
    String rule = ADDRESS + " must be an http or https address that ends in /compute/v1/";
    if (!ENDPOINT.matcher(text).matches()) {
      throw invalid(rule);
    }
    try {
      URI address = new URI(text.replaceAll("/$", "") + "/");
      if (address.getHost() == null || address.getPort() > 65_535) {
        throw invalid(rule);
      }
      return address;
    } catch (URISyntaxException e) {
      throw invalid(rule);
    }
  }

  private static String read(String file) {
    try (InputStream in = Files.newInputStream(Path.of(file))) {
      byte[] bytes = in.readNBytes(MAX_BYTES + 1);
      if (bytes.length > MAX_BYTES) {
        throw invalid(KEY_FILE + " names a file of more than 16 KiB, which is no key");
      }
      return new String(bytes, UTF_8);
    } catch (IOException | InvalidPathException e) {
      throw invalid(KEY_FILE + " must be the path of a service-account key that can be read");
    }
  }

  private static Optional<String> value(Map<String, String> env, String name) {
    return Optional.ofNullable(env.get(name)).map(String::strip).filter(it -> !it.isEmpty());
  }

  private static Refusal invalid(String message) {
    return Refusal.invalid("invalid_environment", message);
  }
}
