/** The list of pools, and live tables of a pool or a query. */
@NullMarked
package dev.espalier.editor.pools;

import org.jspecify.annotations.NullMarked;
