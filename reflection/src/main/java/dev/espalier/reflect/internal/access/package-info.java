/** Reads and writes fields, and makes instances, of classes that were not written for it. */
@NullMarked
package dev.espalier.reflect.internal.access;

import org.jspecify.annotations.NullMarked;
