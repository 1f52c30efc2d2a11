/** Saving and loading, compared with Artemis-odb's JSON serializer and Kryo. */
@NullMarked
package dev.espalier.benchmarks.archive;

import org.jspecify.annotations.NullMarked;
