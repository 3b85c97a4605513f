package dev.baton.move.contract;

import dev.baton.shared.state.EveryAppKind;
import dev.baton.shared.state.OperationKind;
import java.util.List;

/** The operations on an instance, and the claim that they share. */
public final class Kinds {
  public static final String QUEUE = "move";
  public static final OperationKind CREATE = new OperationKind("instance-create", QUEUE, false);
  public static final OperationKind UPDATE = new OperationKind("instance-update", QUEUE, false);
  public static final OperationKind DELETE = new OperationKind("instance-delete", QUEUE, false);
  public static final OperationKind SNAPSHOT = new OperationKind("instance-snapshot", QUEUE, false);
  public static final OperationKind RESTORE = new OperationKind("instance-restore", QUEUE, false);
  public static final OperationKind UPKEEP = new OperationKind("instance-upkeep", QUEUE, true);
  public static final OperationKind MOVE = new OperationKind("move", QUEUE, false);
  public static final OperationKind FAILOVER = new OperationKind("failover", QUEUE, false);

  /** This one has the claim of a box, and starts moves. */
  public static final OperationKind DRAIN =
      new OperationKind(EveryAppKind.DRAIN.kindName(), QUEUE, false);

  public static final String RESOURCE_PREFIX = "instance/";

  private Kinds() {}

  public static String resource(String instance) {
    return RESOURCE_PREFIX + instance;
  }

  /** A freeze is against change, not against keeping data safe or getting a service back. */
  public static boolean ignoresFreeze(OperationKind kind) {
    return List.of(SNAPSHOT, FAILOVER).contains(kind);
  }
}
