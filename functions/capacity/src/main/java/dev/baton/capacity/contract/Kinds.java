package dev.baton.capacity.contract;

import dev.baton.shared.state.EveryAppKind;
import dev.baton.shared.state.OperationKind;

/** The kinds of operation that the capacity function runs. */
public final class Kinds {
  public static final String QUEUE = "capacity";
  public static final OperationKind REQUEST = new OperationKind("capacity-request", QUEUE, false);
  public static final OperationKind RELEASE = new OperationKind("capacity-release", QUEUE, false);

  /** Cancels, or records the grant of, a request that reached Google after Baton had given up. */
  public static final OperationKind CLEANUP = new OperationKind("capacity-cleanup", QUEUE, true);

  /** Reads a whole project and changes nothing. */
  public static final OperationKind SURVEY =
      new OperationKind(EveryAppKind.SURVEY.kindName(), QUEUE, true);

  private static final String PREFIX = "capacity/";

  private Kinds() {}

  public static String resource(String name) {
    return PREFIX + name;
  }

  public static String nameOf(String resource) {
    return resource.substring(PREFIX.length());
  }
}
