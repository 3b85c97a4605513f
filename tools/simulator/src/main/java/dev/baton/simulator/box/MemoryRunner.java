package dev.baton.simulator.box;

import dev.baton.agent.port.Runner;
import dev.baton.bundle.contract.model.Spec;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Starts, stops and looks at workloads for one life of an agent. */
record MemoryRunner(MemoryWorkloads workloads, Life life) implements Runner {
  @Override
  public Standing look(String id, @Nullable String handle) {
    return life.call(
        "look " + id,
        false,
        () ->
            workloads
                .find(id)
                .map(it -> new Standing(State.RUNNING, it.handle(), "kill " + it.handle()))
                .orElse(Standing.ABSENT));
  }

  @Override
  public void prepare(Spec spec) {
    life.call("prepare " + spec.kind(), false, () -> true);
  }

  @Override
  public String start(String id, String label, Spec spec, Map<String, String> secrets) {
    return life.call("start " + label, true, () -> workloads.launch(id, label, spec, secrets));
  }

  @Override
  public void stop(String id, @Nullable String handle, Duration grace) {
    String name = workloads.find(id).map(MemoryWorkloads.Instance::label).orElse(id);
    life.change("stop " + name, () -> workloads.find(id).ifPresent(workloads::signal));
    life.sleep(MemoryWorkloads.TIME_TO_STOP.plusMillis(1));
    if (workloads.find(id).isPresent()) {
      life.sleep(grace);
    }
  }

  @Override
  public boolean serves(String id, @Nullable String handle, String url) {
    return life.call(
        "look at sockets",
        false,
        () ->
            workloads
                .listener(URI.create(url).getPort())
                .filter(it -> it.uid().equals(id))
                .isPresent());
  }

  @Override
  public String logs(String id) {
    return "its log";
  }

  @Override
  public void discardLogs(String id) {
    life.call("discard logs " + id, false, () -> true);
  }
}
