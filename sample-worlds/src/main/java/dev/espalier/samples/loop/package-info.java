/** What the samples share: the game loop, and loading scenes. */
@NullMarked
package dev.espalier.samples.loop;

import org.jspecify.annotations.NullMarked;
