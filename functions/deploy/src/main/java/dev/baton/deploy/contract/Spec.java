package dev.baton.deploy.contract;

import static java.util.Objects.requireNonNull;

import dev.baton.deploy.contract.flytoml.Mount;
import dev.baton.deploy.contract.flytoml.ReleaseCommand;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A valid request to deploy.
 *
 * @param image absent only if every group is made of containers
 * @param groups each process group's machine config, without the image
 * @param counts for the groups whose size was given; the others keep the size that they have
 * @param regions replica i of a group goes to region i mod n; empty keeps the present placement
 * @param concurrency how many new machines may be booting unproved at once
 * @param leave machines to treat as someone else's, whatever their metadata says
 */
public record Spec(
    String app,
    @Nullable String image,
    Map<String, MachineConfig> groups,
    Map<String, Mount> mounts,
    @Nullable ReleaseCommand releaseCommand,
    Map<String, Integer> counts,
    List<String> regions,
    @Nullable String primaryRegion,
    @Nullable Integer secretsVersion,
    Duration healthTimeout,
    Duration settle,
    int concurrency,
    List<String> leave,
    Handling handling) {

  /** In all groups together. It keeps the claim far below the size limit of an item. */
  public static final int MAX_MACHINES = 200;

  public static final Duration DEFAULT_SETTLE = Duration.ofSeconds(10);

  public Spec {
    groups = Collections.unmodifiableMap(new TreeMap<>(groups));
    mounts = Collections.unmodifiableMap(new TreeMap<>(mounts));
    counts = Collections.unmodifiableMap(new TreeMap<>(counts));
  }

  Spec with(Handling changed) {
    return new Spec(
        app,
        image,
        groups,
        mounts,
        releaseCommand,
        counts,
        regions,
        primaryRegion,
        secretsVersion,
        healthTimeout,
        settle,
        concurrency,
        leave,
        changed);
  }

  public Optional<Mount> mount(String group) {
    return Optional.ofNullable(mounts.get(group));
  }

  /** The regions that a group's replicas go round, or none if it keeps its present placement. */
  public List<String> regionsOf(String group) {
    Map<String, List<String>> placement = handling.placement();
    return placement == null ? regions : placement.getOrDefault(group, regions);
  }

  public MachineConfig config(String group) {
    return requireNonNull(groups.get(group));
  }
}
