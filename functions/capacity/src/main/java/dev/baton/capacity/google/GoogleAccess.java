package dev.baton.capacity.google;

import dev.baton.shared.secrets.Credentials;
import java.net.URI;
import java.time.InstantSource;
import java.util.Map;
import java.util.Optional;

/**
 * How to reach Google.
 *
 * @param compute the API's address, ending in {@code /compute/v1/}
 */
public record GoogleAccess(URI compute, GoogleTransport transport, AccessTokens tokens) {
  public static final URI GOOGLE = URI.create("https://compute.googleapis.com/compute/v1/");

  /** The name of the secret that holds the credentials. */
  public static final String CREDENTIALS = Credentials.GOOGLE;

  /** For one credential, outside AWS. */
  public static GoogleAccess with(
      URI compute, GoogleTransport transport, String credential, InstantSource clock) {
    return new GoogleAccess(
        compute,
        transport,
        new AccessTokens(unused -> Optional.of(credential), Map.of(), transport, clock));
  }
}
