/** The commands for webhooks. */
@NullMarked
package dev.baton.cli.notify;

import org.jspecify.annotations.NullMarked;
