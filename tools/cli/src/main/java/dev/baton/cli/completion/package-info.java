/** Scripts with which shells complete the commands. */
@NullMarked
package dev.baton.cli.completion;

import org.jspecify.annotations.NullMarked;
