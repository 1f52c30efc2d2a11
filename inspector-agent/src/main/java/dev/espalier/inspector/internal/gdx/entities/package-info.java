/** Numbers the objects of a libGDX game as entities, with components and a hierarchy. */
@NullMarked
package dev.espalier.inspector.internal.gdx.entities;

import org.jspecify.annotations.NullMarked;
