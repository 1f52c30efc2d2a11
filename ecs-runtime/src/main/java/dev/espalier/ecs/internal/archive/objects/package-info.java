/** The objects of a running game, read and written in the form that files store them in. */
@NullMarked
package dev.espalier.ecs.internal.archive.objects;

import org.jspecify.annotations.NullMarked;
