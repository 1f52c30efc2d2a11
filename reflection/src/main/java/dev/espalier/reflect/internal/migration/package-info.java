/** Brings values that were stored under an older schema up to date, and says what that changes. */
@NullMarked
package dev.espalier.reflect.internal.migration;

import org.jspecify.annotations.NullMarked;
