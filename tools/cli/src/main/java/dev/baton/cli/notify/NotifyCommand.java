package dev.baton.cli.notify;

import picocli.CommandLine.Command;

/** {@code baton notify}, which only groups its commands. */
@Command(
    name = "notify",
    description = "Send failures, waits, silent boxes, coming expiries and grants to webhooks.",
    footer = "  baton notify add https://hooks.example.com/baton",
    synopsisSubcommandLabel = "COMMAND",
    subcommands = {AddCommand.class, ListCommand.class, RemoveCommand.class, TestCommand.class})
public final class NotifyCommand {}
