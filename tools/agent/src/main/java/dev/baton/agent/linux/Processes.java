package dev.baton.agent.linux;

import dev.baton.agent.port.Clock;
import dev.baton.agent.port.MachineFailure;
import dev.baton.agent.port.Runner;
import dev.baton.agent.port.Runner.Standing;
import dev.baton.agent.port.Runner.State;
import dev.baton.agent.transfer.Kernel;
import dev.baton.bundle.contract.model.Spec;
import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Runs each program in a session of its own, with its id in its environment. */
final class Processes implements Runner {
  static final String MARKER = "BATON_WORKLOAD";

  private static final Duration PAUSE = Duration.ofMillis(50);
  private static final Duration GLANCE = Duration.ofMillis(1);
  private static final Duration TIME_TO_DIE = Duration.ofSeconds(5);

  private final Commands commands;
  private final LogKeepers logs;
  private final Clock clock;
  private final String boot;

  /** The first process of a run, and the pipe to its log. */
  private record Leader(long pid, long start, String pipe) {
    boolean isAlive() throws IOException {
      return Proc.of(pid).filter(it -> it.start() == start).isPresent();
    }
  }

  Processes(Commands commands, LogKeepers logs, Clock clock) {
    this.commands = commands;
    this.logs = logs;
    this.clock = clock;
    this.boot = Io.get("read the boot's id", Kernel::bootId);
  }

  @Override
  public Standing look(String id, @Nullable String handle) {
    return Io.get(
        "look for it",
        () -> {
          Optional<Leader> known = leader(handle);
          if (known.isPresent() && known.get().isAlive()) {
            return running(known.get());
          }
          Set<Proc> members = members(id, known);
          Optional<Proc> first =
              members.stream()
                  .min(Comparator.comparingLong(Proc::start).thenComparingLong(Proc::pid));
          if (first.isEmpty()) {
            return Standing.ABSENT;
          }
          Proc oldest = first.get();
          if (handle == null && oldest.pid() == oldest.session()) {
            return running(new Leader(oldest.pid(), oldest.start(), pipeOf(oldest.pid())));
          }
          String pids =
              members.stream()
                  .map(Proc::pid)
                  .sorted()
                  .limit(20)
                  .map(String::valueOf)
                  .collect(Collectors.joining(" "));
          return new Standing(State.REMAINS, handle, "kill -KILL " + pids);
        });
  }

  @Override
  public void prepare(Spec spec) {
    Spec.Program program = (Spec.Program) spec;
    Commands.program(program.command().get(0), environment(program));
    String workdir = program.workdir();
    if (workdir != null && !new File(workdir).isDirectory()) {
      throw new MachineFailure("its workdir is not a directory");
    }
  }

  @Override
  public String start(String id, String label, Spec spec, Map<String, String> secrets) {
    Spec.Program program = (Spec.Program) spec;
    Map<String, String> environment = environment(program);
    List<String> command = new ArrayList<>(program.command());
    command.set(0, Commands.program(command.get(0), environment));
    command.add(0, commands.tool("setsid"));
    environment.putAll(secrets);
    environment.put(MARKER, id);
    ProcessBuilder builder =
        Commands.builder(command, environment)
            .directory(new File(Objects.requireNonNullElse(program.workdir(), "/")))
            .redirectInput(Commands.NO_INPUT)
            .redirectErrorStream(true);
    return Io.get(
        "start it",
        () -> {
          // The keeper comes first, so that no instant finds the workload writing to nobody.
          Process keeper = logs.start(id);
          try {
            Path input = LogKeepers.input(keeper);
            String pipe = Files.readSymbolicLink(input).toString();
            long pid = builder.redirectOutput(Redirect.appendTo(input.toFile())).start().pid();
            return handle(new Leader(pid, Proc.of(pid).map(Proc::start).orElse(-1L), pipe));
          } finally {
            keeper.getOutputStream().close();
          }
        });
  }

  @Override
  public void stop(String id, @Nullable String handle, Duration grace) {
    Io.run(
        "stop it",
        () -> {
          Optional<Leader> leader = leader(handle);
          Set<Proc> left = members(id, leader);
          for (Proc member : left) {
            member.signal(false);
          }
          Duration force = clock.now().plus(grace);
          while (!left.isEmpty() && !clock.hasReached(force.plus(TIME_TO_DIE))) {
            if (clock.hasReached(force)) {
              for (Proc member : left) {
                member.signal(true);
              }
            }
            awaitEnd(left);
            left = survivors(left, members(id, leader));
          }
        });
  }

  @Override
  public boolean serves(String id, @Nullable String handle, String url) {
    return Io.get(
        "look at its sockets",
        () -> Sockets.heldBy(members(id, leader(handle)), Sockets.destination(url)));
  }

  @Override
  public String logs(String id) {
    return logs.file(id).toString();
  }

  @Override
  public void discardLogs(String id) {
    Io.run("delete its log", () -> logs.discard(id));
  }

  Set<Proc> members(String id, @Nullable String handle) throws IOException {
    return members(id, leader(handle));
  }

  /** Those that bear the marker, those of the leader's session, and their descendants. */
  private static Set<Proc> members(String id, Optional<Leader> leader) throws IOException {
    List<Proc> all = Proc.all();
    Set<Proc> members =
        new HashSet<>(all.stream().filter(it -> it.hasVariable(MARKER, id)).toList());
    if (leader.isPresent()) {
      long pid = leader.get().pid();
      List<Proc> session =
          all.stream().filter(it -> it.session() == pid || it.pid() == pid).toList();
      // A session's number is a pid, which a stranger may have been given since.
      boolean ours = leader.get().isAlive();
      for (Proc process : session) {
        ours =
            ours || members.contains(process) || process.openFiles().contains(leader.get().pipe());
      }
      members.addAll(ours ? session : List.of());
    }
    return Proc.withDescendants(members, all);
  }

  /** Returns as soon as they have gone, for a paused service may be waiting, or else in a while. */
  private void awaitEnd(Set<Proc> processes) throws IOException {
    Duration end = clock.now().plus(PAUSE);
    for (Proc process : processes) {
      while (process.isAlive() && !clock.hasReached(end)) {
        clock.sleep(GLANCE);
      }
    }
  }

  /** A child that only its parent gave away stays known after that parent has ended. */
  private static Set<Proc> survivors(Set<Proc> earlier, Set<Proc> now) throws IOException {
    Set<Proc> left = new HashSet<>(now);
    for (Proc process : earlier) {
      if (process.isAlive()) {
        left.add(process);
      }
    }
    return left;
  }

  private static String pipeOf(long pid) {
    try {
      String output = Files.readSymbolicLink(Path.of("/proc/" + pid + "/fd/1")).toString();
      return output.matches("pipe:\\[\\d+]") ? output : "none";
    } catch (IOException e) {
      return "none";
    }
  }

  private Map<String, String> environment(Spec.Program program) {
    Map<String, String> environment = commands.cleanEnvironment();
    environment.putAll(program.env());
    return environment;
  }

  private Standing running(Leader leader) {
    return new Standing(State.RUNNING, handle(leader), "kill -KILL -- -" + leader.pid());
  }

  private String handle(Leader leader) {
    return boot + " " + leader.pid() + " " + leader.start() + " " + leader.pipe();
  }

  /** Empty for a run of an earlier boot. */
  private Optional<Leader> leader(@Nullable String handle) {
    return Optional.ofNullable(handle)
        .map(text -> text.split(" ", -1))
        .filter(part -> part.length == 4 && part[0].equals(boot))
        .map(part -> new Leader(Long.parseLong(part[1]), Long.parseLong(part[2]), part[3]));
  }
}
