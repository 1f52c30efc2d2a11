/** The protocol's messages and errors, and the job interface that its methods implement. */
@NullMarked
package dev.espalier.ecs.internal.inspect.protocol;

import org.jspecify.annotations.NullMarked;
