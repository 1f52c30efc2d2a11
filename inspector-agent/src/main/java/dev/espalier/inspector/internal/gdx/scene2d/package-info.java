/** Stages and their actors as entities. */
@NullMarked
package dev.espalier.inspector.internal.gdx.scene2d;

import org.jspecify.annotations.NullMarked;
