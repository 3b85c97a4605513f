/** The commands for tokens and for an app's policy. */
@NullMarked
package dev.baton.cli.access;

import org.jspecify.annotations.NullMarked;
