/** Records a world tick by tick, reads the recording back, and puts a world back as it was. */
@NullMarked
package dev.espalier.ecs.internal.inspect.rewind;

import org.jspecify.annotations.NullMarked;
