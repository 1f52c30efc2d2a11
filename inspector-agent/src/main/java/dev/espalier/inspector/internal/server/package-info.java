/** The JVM's one HTTP server: access checks, JSON-RPC, and subscription streams. */
@NullMarked
package dev.espalier.inspector.internal.server;

import org.jspecify.annotations.NullMarked;
