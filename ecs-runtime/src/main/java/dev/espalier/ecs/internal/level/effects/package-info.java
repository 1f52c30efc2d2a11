/** The arithmetic of animation, parallax and nine-slice drawing, which a game and the editor share. */
@NullMarked
package dev.espalier.ecs.internal.level.effects;

import org.jspecify.annotations.NullMarked;
