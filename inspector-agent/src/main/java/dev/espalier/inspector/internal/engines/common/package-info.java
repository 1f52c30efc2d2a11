/** Makes a world of another engine look like one of ours, given a small adapter for that engine. */
@NullMarked
package dev.espalier.inspector.internal.engines.common;

import org.jspecify.annotations.NullMarked;
