/** The core operations of an ECS, compared with Artemis-odb, Ashley, Dominion and Fleks. */
@NullMarked
package dev.espalier.benchmarks.runtime;

import org.jspecify.annotations.NullMarked;
