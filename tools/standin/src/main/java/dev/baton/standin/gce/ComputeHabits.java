package dev.baton.standin.gce;

import java.time.Duration;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** How the stand-in behaves where Google varies or does not say. Each can change at any time. */
public final class ComputeHabits {
  /** How a cancel or delete in the wrong state is turned down. */
  public enum WrongState {
    BAD_REQUEST,
    CONFLICT,
    FAILED_OPERATION
  }

  /** Whether a group exists as soon as it is named, unless its name begins with "missing". */
  public boolean anyGroup;

  /** How long a new request waits once it is accepted; null for until capacity is freed. */
  public @Nullable Duration grantAfter;

  public Duration creatingFor = Duration.ofSeconds(2);
  public Duration operationsTake = Duration.ofSeconds(1);
  public Duration operationsShowAfter = Duration.ZERO;
  public Duration requestsShowAfter = Duration.ZERO;
  public Duration requestIdsLast = Duration.ofHours(1);
  public Duration purgeAfter = Duration.ofDays(14);
  public WrongState wrongState = WrongState.BAD_REQUEST;

  /** The code in the last attempt of a request that waits. */
  public @Nullable String reason = "ZONE_RESOURCE_POOL_EXHAUSTED";

  /** The code with which the operation of an insert fails. */
  public @Nullable String insertError;

  /** Whether that operation leaves a request that has failed. */
  public boolean insertErrorLeavesRequest;

  /** Whether its request shows as CREATING until that operation has failed. */
  public boolean insertFailsLate;

  /** How long after a grant its request still shows as ACCEPTED, although its VMs exist. */
  public Duration successShowsAfter = Duration.ZERO;

  /** How long after a grant its VMs are still listed as placeholders. */
  public Duration vmsShowAfter = Duration.ZERO;

  /** Whether the list leaves out even those placeholders. */
  public boolean listsShort;

  /** The names of VMs that a group's size counts and its list leaves out. */
  public final Set<String> unlisted = new TreeSet<>();

  /** Whether a group's list says when a VM will be deleted. */
  public boolean tellsTermination = true;

  public int pageSize = 500;

  /** How many of the next calls are throttled. */
  public int throttled;

  /** A pattern of "METHOD path" for which the caller lacks a permission. */
  public @Nullable String forbidden;

  public final Set<String> unreachableZones = new TreeSet<>();
}
