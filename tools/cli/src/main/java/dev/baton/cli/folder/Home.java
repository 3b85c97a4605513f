package dev.baton.cli.folder;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.baton.cli.hcl.Body;
import dev.baton.cli.output.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Where a deployment's state is, before Baton has it.
 *
 * @param folder the one that is pointed at Baton's backend
 */
public record Home(Path folder, Path state, Configuration module) {
  static final String STATE = "terraform.tfstate";
  private static final String PULL =
      "run `tofu state pull > DIR/terraform.tfstate` (or terraform's), and add --state-from DIR";

  public static Home of(Configuration module, @Nullable Path stateFrom) throws IOException {
    Path folder = stateFrom == null ? module.directory() : Disk.folder(stateFrom, "--state-from");
    String path =
        module
            .backend()
            .filter(it -> it.isLocal() && folder.equals(module.directory()))
            .map(Configuration.Backend::path)
            .orElse(STATE);
    return new Home(folder, folder.resolve(path).normalize(), module);
  }

  /** The state and its backup. */
  public List<Path> files() {
    return List.of(state, backup());
  }

  Path backup() {
    return state.resolveSibling(Disk.name(state) + ".backup");
  }

  /** Refuses a folder whose state cannot be handed over, and says what to do about it. */
  public void check(Consumer<String> warn) throws IOException {
    requireDefaultWorkspace();
    Optional<Configuration.Backend> remote = module.backend().filter(it -> !it.isLocal());
    if (!Files.isRegularFile(state) || Files.size(state) == 0) {
      throw noState(remote);
    }
    for (Path file : files()) {
      if (Disk.has(file) && !Files.isRegularFile(file, NOFOLLOW_LINKS)) {
        throw Failure.usage(
            "invalid_state",
            file
                + " is a link or no file, so removing it would leave the state behind: name the"
                + " folder that has the file with --state-from");
      }
    }
    for (Path path : List.of(folder, state.resolveSibling(""), state)) {
      if (!Files.isWritable(path)) {
        throw Failure.usage(
            "unwritable_file",
            path + " is read-only, so the state cannot be locked and handed over");
      }
    }
    requireLastWord();
    Path unsaved = folder.resolve("errored.tfstate");
    if (Disk.has(unsaved)) {
      warn.accept(
          unsaved
              + " is a state that an apply could not save: if it is the newer, `baton run push`"
              + " it");
    }
    remote.ifPresent(
        it ->
            warn.accept(
                "%s: the %s backend keeps its own copy of the state. Stop using that one."
                    .formatted(it.place(), it.type())));
  }

  private Failure noState(Optional<Configuration.Backend> remote) {
    String problem = Files.isRegularFile(state) ? state + " is empty" : "there is no " + state;
    String advice;
    if (LocalState.isAside(this)) {
      advice = "An adoption set it aside as " + state + LocalState.ASIDE + ": rename it back";
    } else if (remote.isPresent()) {
      advice =
          "%s keeps the state in the %s backend: %s"
              .formatted(remote.get().place(), remote.get().type(), PULL);
    } else if (Files.isRegularFile(state)) {
      advice = "Terraform leaves it so after a move to a remote backend: " + PULL;
    } else if (Disk.has(backup())) {
      advice =
          "The backup alone is not enough, as it lacks the last change. If nothing newer exists,"
              + " copy it to that name";
    } else {
      advice =
          "Name the folder that has it with --state-from. If it is in a remote backend, " + PULL;
    }
    return Failure.usage("invalid_state", problem + ". " + advice + ".");
  }

  /** The http backend has no workspaces, and a runner works in the default one. */
  private void requireDefaultWorkspace() throws IOException {
    Path selected = folder.resolve(".terraform/environment");
    Path others = folder.resolve("terraform.tfstate.d");
    boolean elsewhere =
        Files.isRegularFile(selected)
            && (Files.size(selected) > 100
                || !new String(Files.readAllBytes(selected), UTF_8).strip().matches("(default)?"));
    if (elsewhere
        || (Files.isDirectory(others)
            && Disk.list(others).stream().anyMatch(it -> Disk.has(it.resolve(STATE))))) {
      throw Failure.usage(
          "workspaces",
          ("%s uses workspaces, and a run has one state. Adopt each as a run of its own, with"
               + " --state-from %s/NAME; for the default one, select it and move that folder away"
               + " first. In a teardown, terraform.workspace is \"default\".")
              .formatted(folder, others));
    }
  }

  private void requireLastWord() throws IOException {
    for (Path file : Configuration.filesIn(folder)) {
      if (Configuration.isOverride(file)
          && Disk.name(file).compareTo(Pointer.NAME) > 0
          && Configuration.backends(Body.ofModule(file, file.toString())).findAny().isPresent()) {
        throw Failure.usage(
            "invalid_module",
            "%s sets a backend, and would outrank %s: give it a name that sorts earlier"
                .formatted(file, Pointer.NAME));
      }
    }
  }

  /** What it takes to go on using Terraform once the folder points at Baton. */
  public String nextSteps() throws IOException {
    boolean remembersBackend =
        module.backend().isPresent() || Disk.has(folder.resolve(".terraform/" + STATE));
    String where =
        Configuration.filesIn(folder).isEmpty()
            ? "copy " + folder.resolve(Pointer.NAME) + " into the module's folder, and run there"
            : "run in " + folder;
    return "To go on with plan and apply, %s:\n  export TF_HTTP_PASSWORD=\"$BATON_TOKEN\"   # or, after `baton login`, source its file first\n  tofu init%s   # or terraform"
        .formatted(where, remembersBackend ? " -reconfigure" : "");
  }
}
