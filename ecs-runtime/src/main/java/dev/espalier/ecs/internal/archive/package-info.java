/** Archives as files and as protocol methods. */
@NullMarked
package dev.espalier.ecs.internal.archive;

import org.jspecify.annotations.NullMarked;
