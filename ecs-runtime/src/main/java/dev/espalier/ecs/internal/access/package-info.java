/** The engine-neutral world interface that patches, queries, archives and the inspector are written against. */
@NullMarked
package dev.espalier.ecs.internal.access;

import org.jspecify.annotations.NullMarked;
