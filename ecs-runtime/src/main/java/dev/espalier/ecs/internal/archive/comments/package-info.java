/** Takes the comments out of JSON text, each with its place, and puts them into a new text of the same data. */
@NullMarked
package dev.espalier.ecs.internal.archive.comments;

import org.jspecify.annotations.NullMarked;
