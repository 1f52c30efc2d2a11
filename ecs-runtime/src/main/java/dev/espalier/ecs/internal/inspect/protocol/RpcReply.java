package dev.espalier.ecs.internal.inspect.protocol;

import dev.espalier.reflect.value.Value;

/** An encoded result, and the binary data that goes with it, which is empty for most methods. */
@SuppressWarnings("ArrayRecordComponent") // Bulk data that is handed over, never compared.
public record RpcReply(Value result, byte[] data) {}
