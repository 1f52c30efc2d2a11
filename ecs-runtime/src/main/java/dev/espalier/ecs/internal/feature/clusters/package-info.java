/** Takes the components of entities out of their pools and puts them back, which is what unloading a cluster is. */
@NullMarked
package dev.espalier.ecs.internal.feature.clusters;

import org.jspecify.annotations.NullMarked;
