/** Tweaks: edits that a game applies again to each entity and object that it makes. */
@NullMarked
package dev.espalier.ecs.internal.inspect.tweak;

import org.jspecify.annotations.NullMarked;
