package dev.baton.cli.run;

import picocli.CommandLine.Command;

/** {@code baton run}, which only groups its commands. */
@Command(
    name = "run",
    description = "Keep a Terraform deployment destroyable, and destroy it when it expires.",
    footer = "  baton run adopt lab --module infra --ttl 3d",
    synopsisSubcommandLabel = "COMMAND",
    subcommands = {
      AdoptCommand.class,
      UpdateCommand.class,
      ListCommand.class,
      ShowCommand.class,
      CheckCommand.class,
      PullCommand.class,
      PushCommand.class,
      VersionsCommand.class,
      ExtendCommand.class,
      UnlockCommand.class,
      RepointCommand.class,
      DownCommand.class
    })
public final class RunCommand {}
