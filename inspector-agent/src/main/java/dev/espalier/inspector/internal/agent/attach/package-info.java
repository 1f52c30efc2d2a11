/** The tool's side of attaching: finds other JVMs, and loads the agent into one. */
@NullMarked
package dev.espalier.inspector.internal.agent.attach;

import org.jspecify.annotations.NullMarked;
