/** Orchard, a small libGDX game with Fleks, Box2D, a Tiled map and scene2d. It knows nothing of Espalier. */
@NullMarked
package dev.espalier.samples.orchard;

import org.jspecify.annotations.NullMarked;
