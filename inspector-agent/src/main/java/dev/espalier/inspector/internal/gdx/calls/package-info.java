/** Runs the {@code game} methods around the frames of a libGDX application, and scales its time. */
@NullMarked
package dev.espalier.inspector.internal.gdx.calls;

import org.jspecify.annotations.NullMarked;
