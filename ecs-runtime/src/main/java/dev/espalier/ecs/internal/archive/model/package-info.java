/** What an archive holds, whatever its encoding, and what can be wrong with one. */
@NullMarked
package dev.espalier.ecs.internal.archive.model;

import org.jspecify.annotations.NullMarked;
