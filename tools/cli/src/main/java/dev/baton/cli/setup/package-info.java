/** Logging in, storing credentials, and checking a control plane. */
@NullMarked
package dev.baton.cli.setup;

import org.jspecify.annotations.NullMarked;
