package dev.baton.shared;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Properties;

/** Which release of Baton this is. */
public final class Version {
  /** What classes that run straight from a build's folders call themselves. */
  public static final String UNPACKAGED = "unpackaged";

  private static final String STAMP = "/META-INF/maven/dev.baton/baton-shared/pom.properties";

  private Version() {}

  /** Reads what Maven put into the jar that every program and function has. */
  public static String current() {
    try (InputStream in = Version.class.getResourceAsStream(STAMP)) {
      Properties stamp = new Properties();
      if (in != null) {
        stamp.load(in);
      }
      return stamp.getProperty("version", UNPACKAGED);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
