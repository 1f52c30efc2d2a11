/** How tools find the worlds that this user's games serve: a private file for each. */
@NullMarked
package dev.espalier.inspector.internal.discovery;

import org.jspecify.annotations.NullMarked;
