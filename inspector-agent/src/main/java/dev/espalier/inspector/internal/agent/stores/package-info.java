/** Rewrites the stores to a field while the debugger watches it. */
@NullMarked
package dev.espalier.inspector.internal.agent.stores;

import org.jspecify.annotations.NullMarked;
