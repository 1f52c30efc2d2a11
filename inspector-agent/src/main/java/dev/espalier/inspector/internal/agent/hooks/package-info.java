/** Adds calls to an engine's classes in a running game, and takes them out again. */
@NullMarked
package dev.espalier.inspector.internal.agent.hooks;

import org.jspecify.annotations.NullMarked;
