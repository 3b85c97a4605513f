package dev.baton.cli.secret;

import picocli.CommandLine.Command;

/** {@code baton secret}, which only groups its commands. */
@Command(
    name = "secret",
    description = "Store the secrets that bundles, instances and runs name.",
    footer = "  baton secret set shop DB_KEY --stdin",
    synopsisSubcommandLabel = "COMMAND",
    subcommands = SetCommand.class)
public final class SecretCommand {}
