package dev.baton.cli.setup;

import picocli.CommandLine.Command;

/** {@code baton credential}. */
@Command(
    name = "credential",
    description = "Give the control plane its way into Fly or Google.",
    synopsisSubcommandLabel = "COMMAND",
    footer = "  baton credential set fly --stdin",
    subcommands = SetCommand.class)
public final class CredentialCommand {}
