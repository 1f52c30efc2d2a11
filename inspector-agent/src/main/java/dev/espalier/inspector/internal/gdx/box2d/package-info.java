/** Box2D worlds and their bodies as entities. */
@NullMarked
package dev.espalier.inspector.internal.gdx.box2d;

import org.jspecify.annotations.NullMarked;
