/** libGDX's {@code TiledMap}: building one from a scene, and updating those that a game has loaded. */
@NullMarked
package dev.espalier.inspector.internal.gdx.maps;

import org.jspecify.annotations.NullMarked;
