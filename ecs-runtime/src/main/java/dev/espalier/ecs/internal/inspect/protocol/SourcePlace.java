package dev.espalier.ecs.internal.inspect.protocol;

import dev.espalier.ecs.internal.inspect.protocol.Rpc.KeyName;
import dev.espalier.ecs.internal.inspect.protocol.Rpc.OrNull;
import org.jspecify.annotations.Nullable;

/** A place in the game's source. Without debug information the file is null and the line is negative. */
public record SourcePlace(
        @KeyName("class") String type,
        String method,
        @OrNull @Nullable String file,
        int line) {}
