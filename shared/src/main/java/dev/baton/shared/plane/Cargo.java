package dev.baton.shared.plane;

import dev.baton.shared.Names;
import dev.baton.shared.Refusal;
import dev.baton.shared.access.Token;
import dev.baton.shared.blob.BlobKeys;
import dev.baton.shared.engine.Audit;
import dev.baton.shared.health.Probes;
import dev.baton.shared.secrets.SecretStore;
import dev.baton.shared.store.Key;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** What goes from one control plane to another, and in what portions. */
public final class Cargo {
  /** Providers' credentials are not among them: the API cannot read those. */
  public static final List<String> SECRET_FOLDERS = List.of("apps/", "notify/", "roster/");

  public static final List<String> BLOB_FOLDERS = List.of("instances/", "runs/", "witnesses/");

  /** Escaped twice over, a page of this many bytes stays within the 6 MB that Lambda passes. */
  public static final int PAGE_BYTES = 800_000;

  public static final int ITEMS_A_WRITE = 100;

  /** Parameter Store takes three writes a second. */
  public static final int SECRETS_A_CALL = 10;

  public static final int LINKS_A_CALL = 50;

  /** The partition of the console's links and sessions. */
  public static final String SIGN_INS = "console";

  /** About one plane's own working, and made anew by the next. */
  private static final Set<String> LOCAL =
      Set.of(PlaneState.KEY.partition(), Probes.PARTITION, "flag-census", SIGN_INS);

  private static final Pattern SECRET_NAME = Pattern.compile("[\\w-]{1,200}(/[\\w-]{1,200}){1,4}");

  private Cargo() {}

  public static boolean holds(Key key) {
    return !LOCAL.contains(key.partition());
  }

  /** Whether an empty plane may have such an item of its own, which an import then leaves alone. */
  public static boolean merges(Key key) {
    return isAudit(key) || key.partition().equals(Token.PARTITION);
  }

  /** The audit log grows even while a plane is halted, by the acts that halt and resume it. */
  public static boolean isAudit(Key key) {
    return key.partition().equals(Audit.PARTITION);
  }

  /** The names of the stored secrets that go into an export. */
  public static List<String> secretNames(SecretStore secrets) {
    return SECRET_FOLDERS.stream().flatMap(it -> secrets.list(it).stream()).toList();
  }

  public static String checkSecret(String name) {
    if (!SECRET_NAME.matcher(name).matches()
        || SECRET_FOLDERS.stream().noneMatch(name::startsWith)) {
      throw invalid("the secret " + Names.quote(name) + " has no name that Baton gives");
    }
    return name;
  }

  public static String checkBlob(String key) {
    if (!BlobKeys.isKey(key) || BLOB_FOLDERS.stream().noneMatch(key::startsWith)) {
      throw invalid("the blob " + Names.quote(key) + " has no key that Baton gives");
    }
    return key;
  }

  static Refusal invalid(String message) {
    return Refusal.invalid("invalid_export", message);
  }
}
