package dev.baton.terraform.contract.order;

import dev.baton.shared.state.EveryAppKind;
import dev.baton.shared.state.OperationKind;

/** The operations on a run, which share its claim, and the reap. */
public final class Kinds {
  public static final String QUEUE = "terraform";
  public static final OperationKind ADOPT = new OperationKind("run-adopt", QUEUE, false);
  public static final OperationKind UPDATE = new OperationKind("run-update", QUEUE, false);
  public static final OperationKind PUSH = new OperationKind("run-push", QUEUE, false);
  public static final OperationKind CHECK = new OperationKind("run-check", QUEUE, false);
  public static final OperationKind DOWN = new OperationKind("run-down", QUEUE, false);

  /** Lasts for as long as someone's Terraform holds the backend's lock. */
  public static final OperationKind LOCK = new OperationKind("run-lock", QUEUE, false);

  /** This one has a claim of its own, and starts downs. */
  public static final OperationKind REAP =
      new OperationKind(EveryAppKind.REAP.kindName(), QUEUE, false);

  /** The steps that the routes of an upload and a hand-over ask about. */
  public static final String RESERVE_STEP = "reserve";

  public static final String UPLOAD_STEP = "upload";

  public static final String HAND_OVER_STEP = "hand-over";

  private static final String PREFIX = "run/";

  private Kinds() {}

  public static String resource(String run) {
    return PREFIX + run;
  }

  public static String nameOf(String resource) {
    return resource.substring(PREFIX.length());
  }
}
