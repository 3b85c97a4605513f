package dev.baton.deploy.fly;

import dev.baton.shared.secrets.Credentials;
import dev.baton.shared.secrets.Secrets;

/** How to reach Fly: the wire, and where the token is kept. */
public record FlyAccess(FlyTransport transport, Secrets secrets) {
  /** The name of the secret that holds the token. */
  public static final String TOKEN = Credentials.FLY;
}
