/** How pairs are stored and indexed, for the API, patches and query text alike. */
@NullMarked
package dev.espalier.ecs.internal.feature.relations;

import org.jspecify.annotations.NullMarked;
