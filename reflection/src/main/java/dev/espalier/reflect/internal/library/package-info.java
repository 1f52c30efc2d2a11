/** What is known about the classes of game libraries. They go by name, so that none is needed on the class path. */
@NullMarked
package dev.espalier.reflect.internal.library;

import org.jspecify.annotations.NullMarked;
