package dev.baton.cli.client;

import dev.baton.cli.output.Failure;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Map;

/** Where the control plane is, and the token for it. */
public record Endpoint(String url, String token) {
  private static final String HELP =
      "\nRun `baton login URL`, or `baton init --stack NAME` for a new stack. For a local control"
          + " plane, run `baton dev --dir D` and then, in this shell, `source D/env`.";

  private static final String ADDRESS_RULE =
      "is not an address such as https://HOST or http://127.0.0.1:PORT.";

  /**
   * Takes each value from its variable, and failing that from the login, whose token goes to no
   * address but its own. Neither is quoted in an error: the two are easily swapped.
   */
  public static Endpoint from(Map<String, String> environment) {
    String url = environment.getOrDefault("BATON_URL", "").strip();
    String token = environment.getOrDefault("BATON_TOKEN", "").strip();
    if (!url.isEmpty() && !isAddress(url)) {
      throw invalid("BATON_URL " + ADDRESS_RULE);
    }
    if (url.isEmpty() || token.isEmpty()) {
      String unset = (url.isEmpty() ? "BATON_URL" : "BATON_TOKEN") + " is not set";
      Endpoint login =
          LoginFile.in(environment)
              .flatMap(LoginFile::read)
              .orElseThrow(() -> invalid(unset + "."));
      if (!url.isEmpty() && !base(url).equals(login.url)) {
        throw invalid(unset + ", and your login is for " + login + ", not for BATON_URL.");
      }
      url = login.url;
      token = token.isEmpty() ? login.token : token;
    }
    if (!isToken(token)) {
      throw invalid("BATON_TOKEN must be at most 512 ASCII characters, with no spaces.");
    }
    return new Endpoint(base(url), token);
  }

  /** Checks a login, which is kept between single quotes. */
  public static Endpoint toStore(String url, String token) {
    String base = urlToStore(url);
    if (!isToken(token) || token.contains("'") || token.contains("\"")) {
      throw Failure.usage(
          "invalid_token", "a token is 1 to 512 ASCII characters, with no space or quote.");
    }
    return new Endpoint(base, token);
  }

  /** Goes by the spelling alone, so that no name is looked up. */
  public static String urlToStore(String url) {
    if (!isAddress(url) || url.contains("'")) {
      throw Failure.usage("invalid_url", "the URL " + ADDRESS_RULE);
    }
    URI uri = URI.create(url);
    if (!uri.getScheme().equalsIgnoreCase("https")
        && !uri.getHost().matches("(?i)localhost|127(\\.\\d{1,3}){3}|\\[::1]")) {
      throw Failure.usage(
          "invalid_url", "plain http would show the token to the network: use https://.");
    }
    return base(url);
  }

  private static String base(String url) {
    return url.replaceFirst("(/v1)?/*$", "");
  }

  private static boolean isToken(String token) {
    return token.matches("[\\x21-\\x7e]{1,512}");
  }

  private static boolean isAddress(String url) {
    try {
      URI uri = new URI(url);
      return url.matches("(?i)https?://[\\x21-\\x7e&&[^@?#]]{1,2000}")
          && uri.getHost() != null
          && uri.getPort() <= 65535;
    } catch (URISyntaxException e) {
      return false;
    }
  }

  private static Failure invalid(String problem) {
    return Failure.usage("invalid_environment", problem + HELP);
  }

  @Override
  public String toString() {
    return url;
  }
}
