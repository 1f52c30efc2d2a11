/** The JVM's one HTTP server: who may ask, JSON-RPC, and subscription streams. */
@NullMarked
package dev.espalier.inspector.internal.server;

import org.jspecify.annotations.NullMarked;
