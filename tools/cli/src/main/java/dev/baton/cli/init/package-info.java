/** {@code baton init}, which has no token yet and so goes to AWS itself. */
@NullMarked
package dev.baton.cli.init;

import org.jspecify.annotations.NullMarked;
