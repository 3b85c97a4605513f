package dev.baton.cli;

import dev.baton.cli.command.Session;
import dev.baton.cli.output.Exit;
import dev.baton.cli.output.Failure;
import dev.baton.shared.Durations;
import dev.baton.shared.Json;
import dev.baton.shared.Names;
import dev.baton.shared.Refusal;
import dev.baton.shared.Version;
import java.lang.reflect.Constructor;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.TypeConversionException;
import picocli.CommandLine.UnmatchedArgumentException;

/**
 * Parses the arguments and runs the command. Whatever goes wrong becomes a {@link Failure}.
 *
 * <p>It has no lambda that names one of picocli's types: they are compiled for Java 5, and the JVM
 * would then leave them out of the launcher's archive of classes.
 */
final class Dispatcher {
  static {
    // No option needs these, and picocli would search the whole class path for some.
    System.setProperty("picocli.disable.closures", "true");
    System.setProperty("picocli.converters.excludes", "java\\.(sql|time)\\..*");
  }

  private final Session session;
  private final CommandLine root;

  Dispatcher(Object command, List<Class<?>> subcommands, Session session) {
    this.session = session;
    this.root = parser(command, subcommands, session);
  }

  static CommandLine parser(Object command, List<Class<?>> subcommands, Session session) {
    CommandLine root = new CommandLine(command, new Commands(session));
    for (Class<?> subcommand : subcommands) {
      root.addSubcommand(subcommand);
    }
    // These reach only the subcommands that are there already.
    return root.setExpandAtFiles(false)
        .registerConverter(Duration.class, new DurationText())
        .registerConverter(Integer.class, new NumberText());
  }

  int dispatch(String[] args) {
    try {
      return execute(root.parseArgs(args).asCommandLineList());
    } catch (Failure failure) {
      throw failure;
    } catch (ParameterException e) {
      throw usage(e);
    } catch (Refusal refusal) {
      Exit exit = refusal.reason() == Refusal.Reason.INVALID ? Exit.USAGE : Exit.REFUSED;
      throw new Failure(exit, refusal.code(), refusal.getMessage());
    } catch (Exception e) {
      throw new Failure(
          Exit.FAILED, "internal", "unexpected error: " + Names.oneLine(e.toString(), 500));
    }
  }

  private int execute(List<CommandLine> chain) throws Exception {
    CommandLine last = chain.get(chain.size() - 1);
    for (CommandLine link : chain) {
      if (link.isUsageHelpRequested()) {
        return show("help", help(last), "");
      }
    }
    if (root.isVersionHelpRequested()) {
      return show("version", Version.current(), "baton ");
    }
    Object command = last.getCommand();
    if (command instanceof Callable<?> callable) {
      return callable.call() instanceof Integer code ? code : Exit.DONE.code();
    }
    session.output().note(help(last) + "\n");
    throw Failure.usage(
        "usage", "name a command: " + String.join(", ", last.getSubcommands().keySet()));
  }

  private int show(String field, String text, String prefix) {
    session.output().result(Json.object().put(field, text), prefix + text);
    return Exit.DONE.code();
  }

  private static String help(CommandLine command) {
    command.getCommandSpec().usageMessage().sortOptions(false).sortSynopsis(false);
    command.getCommandSpec().usageMessage().footerHeading("%nExample:%n");
    return command.getUsageMessage(Ansi.OFF).stripTrailing();
  }

  private static Failure usage(ParameterException e) {
    List<String> near =
        e instanceof UnmatchedArgumentException unmatched ? unmatched.getSuggestions() : List.of();
    return Failure.usage(
        "usage",
        "%s\n%sSee `%s --help`."
            .formatted(
                Names.oneLine(String.valueOf(e.getMessage()), 1000),
                near.isEmpty() ? "" : "Did you mean " + near.get(0) + "? ",
                e.getCommandLine().getCommandSpec().qualifiedName()));
  }

  /** Hands the session to a command whose constructor takes it. */
  private record Commands(Session session) implements CommandLine.IFactory {
    @Override
    public <T> T create(Class<T> type) throws Exception {
      for (Constructor<?> constructor : type.getDeclaredConstructors()) {
        if (List.of(constructor.getParameterTypes()).equals(List.of(Session.class))) {
          constructor.setAccessible(true);
          return type.cast(constructor.newInstance(session));
        }
      }
      return CommandLine.defaultFactory().create(type);
    }
  }

  private static final class DurationText implements ITypeConverter<Duration> {
    @Override
    public Duration convert(String text) {
      Optional<Duration> duration = Durations.parse(text);
      if (duration.isEmpty()) {
        throw new TypeConversionException(
            Names.quote(text) + " is not a duration such as 500ms, 90s or 1h30m");
      }
      return duration.get();
    }
  }

  private static final class NumberText implements ITypeConverter<Integer> {
    @Override
    public Integer convert(String text) {
      if (!text.matches("-?\\d{1,9}")) {
        throw new TypeConversionException(
            Names.quote(text) + " is not a whole number of at most 9 digits");
      }
      return Integer.valueOf(text);
    }
  }
}
