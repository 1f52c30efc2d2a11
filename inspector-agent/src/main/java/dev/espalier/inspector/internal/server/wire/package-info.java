/** What the server and its client agree on beyond JSON-RPC. */
@NullMarked
package dev.espalier.inspector.internal.server.wire;

import org.jspecify.annotations.NullMarked;
