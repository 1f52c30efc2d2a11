/** What a game drew in one frame, as plain data: its encoding, and the search for what covers a pixel. */
@NullMarked
package dev.espalier.ecs.internal.inspect.picture;

import org.jspecify.annotations.NullMarked;
