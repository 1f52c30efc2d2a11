/** The hook in Box2D, which every engine's bodies need. */
@NullMarked
package dev.espalier.inspector.internal.engines.box2d;

import org.jspecify.annotations.NullMarked;
