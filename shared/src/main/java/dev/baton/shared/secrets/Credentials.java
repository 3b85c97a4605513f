package dev.baton.shared.secrets;

/** How a control plane's functions come by the credentials that the API stores for a provider. */
public interface Credentials {
  String FLY = "fly/token";
  String GOOGLE = "google/credentials";

  /** Each function reads its own secret, through a cache. */
  Credentials CACHED =
      new Credentials() {
        @Override
        public Slot admit(String name, String value) {
          return new Slot(
              name,
              "A running function may use the earlier credential for 5 more minutes, so revoke"
                  + " that one only afterwards.");
        }

        @Override
        public boolean isStandIn(String name) {
          return false;
        }
      };

  /**
   * Where a credential goes.
   *
   * @param note when it takes effect, for the user
   */
  record Slot(String secret, String note) {}

  /** Changes nothing, and throws a {@link Refusal} if the value would never take effect. */
  Slot admit(String name, String value);

  /** Whether a built-in stand-in has taken that provider's place. */
  boolean isStandIn(String name);
}
