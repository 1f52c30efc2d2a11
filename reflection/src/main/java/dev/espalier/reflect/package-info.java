/** The registry, which turns Java types into schemas and objects into values. */
@NullMarked
package dev.espalier.reflect;

import org.jspecify.annotations.NullMarked;
