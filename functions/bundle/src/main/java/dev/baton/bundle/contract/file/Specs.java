package dev.baton.bundle.contract.file;

import dev.baton.bundle.contract.model.Kind;
import dev.baton.bundle.contract.model.Spec;
import dev.baton.shared.jsonc.Environments;
import dev.baton.shared.jsonc.Field;
import dev.baton.shared.jsonc.Fields;
import dev.baton.shared.jsonc.Timeouts;
import dev.baton.shared.jsonc.Words;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads the fields that depend on a resource's kind. */
final class Specs {
  private static final Pattern MODE = Pattern.compile("0?[0-7]{3}");
  private static final int FILE_MODE = 0644;

  private final Environments environments = new Environments("a bundle", Set.of());

  Optional<Spec> read(Kind kind, Fields fields) {
    return switch (kind) {
      case DIRECTORY -> directory(fields);
      case FILE -> file(fields);
      case PROCESS -> Optional.of(program(fields));
      case CONTAINER -> Optional.of(container(fields));
    };
  }

  private static Optional<Spec> directory(Fields fields) {
    Optional<Integer> mode = mode(fields);
    return place(fields).map(path -> new Spec.Directory(path, mode.orElse(null)));
  }

  private static Optional<Spec> file(Fields fields) {
    String content = fields.required("content").flatMap(Field::text).orElse("");
    int mode = mode(fields).orElse(FILE_MODE);
    return place(fields).map(path -> new Spec.File(path, content, mode));
  }

  private Spec program(Fields fields) {
    return new Spec.Program(
        fields.required("command").flatMap(Words::command).orElse(List.of()),
        environments.env(fields),
        environments.secrets(fields),
        fields.optional("workdir").flatMap(BoxPaths::read).orElse(null),
        Timeouts.ofStop(fields));
  }

  private Spec container(Fields fields) {
    List<String> ports = Containers.ports(fields);
    return new Spec.Container(
        fields.required("image").flatMap(Words::image).orElse(""),
        fields.optional("command").flatMap(Words::list).orElse(List.of()),
        environments.env(fields),
        environments.secrets(fields),
        Containers.network(fields, !ports.isEmpty()).orElse(null),
        ports,
        Containers.volumes(fields),
        Timeouts.ofStop(fields));
  }

  private static Optional<String> place(Fields fields) {
    return fields
        .required("path")
        .flatMap(field -> BoxPaths.read(field).flatMap(it -> BoxPaths.belowRoot(field, it)));
  }

  private static Optional<Integer> mode(Fields fields) {
    return fields
        .optional("mode")
        .flatMap(it -> it.text(MODE, "three octal digits of permissions, such as \"0750\""))
        .map(it -> Integer.parseInt(it, 8));
  }
}
