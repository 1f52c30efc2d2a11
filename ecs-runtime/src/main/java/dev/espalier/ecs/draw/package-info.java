/** What a game's renderer needs to draw a level: pictures in order, and where each goes. */
@NullMarked
package dev.espalier.ecs.draw;

import org.jspecify.annotations.NullMarked;
