/**
 * Files, programs and HTTP, as the tools and the providers' clients need them. It knows no item.
 */
@NullMarked
package dev.baton.shared.io;

import org.jspecify.annotations.NullMarked;
