package dev.baton.cli.access;

import picocli.CommandLine.Command;

/** {@code baton token}, which only groups its commands. */
@Command(
    name = "token",
    description = "Make, list and revoke the tokens of people and pipelines.",
    footer = "  baton token create ci --scope shop:deploy --ttl 90d",
    synopsisSubcommandLabel = "COMMAND",
    subcommands = {CreateCommand.class, ListCommand.class, RevokeCommand.class})
public final class TokenCommand {}
