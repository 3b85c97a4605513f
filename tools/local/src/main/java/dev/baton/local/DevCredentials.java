package dev.baton.local;

import static java.util.Objects.requireNonNull;

import dev.baton.capacity.contract.GoogleCredential;
import dev.baton.local.fly.RemoteFly;
import dev.baton.local.google.LocalGoogle;
import dev.baton.shared.Hashes;
import dev.baton.shared.Refusal;
import dev.baton.shared.secrets.Credentials;
import dev.baton.shared.secrets.Secrets;
import java.util.HashMap;
import java.util.Map;

/**
 * What {@code baton credential set} does to a local control plane: it replaces the credential that
 * the variables gave, for as long as they stay as they are. It never changes where calls go, so it
 * cannot strand an operation, and a stored credential never reaches another address.
 */
final class DevCredentials implements Credentials {
  private final Secrets store;

  /** For each credential that the variables gave, the secret that holds its replacement. */
  private final Map<String, String> replacements = new HashMap<>();

  DevCredentials(Secrets store) {
    this.store = store;
  }

  /** Returns secrets that give the replacement, once there is one. Call it before serving. */
  Secrets over(Secrets given, String name, String provider) {
    String replacement =
        "replaced/" + Hashes.sha256(name + "\n" + provider + "\n" + given.get(name).orElse(""));
    replacements.put(name, replacement);
    return asked ->
        asked.equals(name) ? store.get(replacement).or(() -> given.get(name)) : given.get(asked);
  }

  @Override
  public Slot admit(String name, String value) {
    String variable =
        name.equals(FLY) ? RemoteFly.TOKEN : LocalGoogle.TOKEN + " or " + LocalGoogle.KEY_FILE;
    if (isStandIn(name)) {
      throw Refusal.conflict(
          "provider_switch",
          ("this `baton dev` uses the built-in stand-in, which takes no credential, and it changes"
                  + " provider only as it starts: start it again with %s set")
              .formatted(variable));
    }
    if (name.equals(GOOGLE) && GoogleCredential.isFederation(value)) {
      throw Refusal.invalid(
          "invalid_credential",
          "federation signs with a Lambda's role, which `baton dev` lacks: give a service"
              + " account's key or an access token");
    }
    return new Slot(
        requireNonNull(replacements.get(name)),
        "`baton dev` uses it at once and after a restart, until you change " + variable + ".");
  }

  @Override
  public boolean isStandIn(String name) {
    return !replacements.containsKey(name);
  }
}
