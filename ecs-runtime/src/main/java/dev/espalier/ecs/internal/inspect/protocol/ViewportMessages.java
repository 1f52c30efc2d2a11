package dev.espalier.ecs.internal.inspect.protocol;

import static dev.espalier.ecs.internal.inspect.protocol.MethodEffect.READ;
import static dev.espalier.ecs.internal.inspect.protocol.Rpc.Trait.INTERNAL;

import dev.espalier.ecs.internal.inspect.protocol.Rpc.Option;
import dev.espalier.ecs.internal.inspect.protocol.Rpc.OrNull;
import dev.espalier.ecs.internal.level.cells.CellBox;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The internal methods that the viewport draws from. Their compact values are written in the viewport's package. */
public interface ViewportMessages {
    /** Everything that has a 2D position. Handles are numbers here. */
    @Rpc(name = "viewport.frame", effect = READ, traits = INTERNAL)
    record ViewportFrameCall(
            @Option @Nullable Value position,
            @Option @Nullable List<FieldProbe> probes,
            @Option boolean arrows,
            @Option @Nullable List<Long> moving,
            @Option @Nullable List<Long> hosts)
            implements RpcCall<EncodedFrame> {}

    /** The fields to send of each component of a type. */
    record FieldProbe(String type, List<FieldPath> paths) {}

    /** The data holds {@code rows} level rows and then the dots, and refers to strings and lists by number. */
    @SuppressWarnings("ArrayRecordComponent") // Bulk data that is handed over, never compared.
    record EncodedFrame(
            int rows,
            List<String> strings,
            List<Value> lists,
            @OrNull @Nullable String source,
            Value position,
            List<Value> types,
            Value standard,
            Value tiling,
            List<Value> arrows,
            byte[] data) {}

    /** Asks by scene id, by handle or both, and gives each entity's id under its handle. */
    @Rpc(name = "viewport.ids", effect = READ, traits = INTERNAL)
    record ViewportIds(List<String> ids, List<Long> entities) implements RpcCall<Map<String, String>> {}

    /** The chunks of a layer within a box that differ from those held. A box is four edges, and a held one adds its hash. */
    @Rpc(name = "viewport.chunks", effect = READ, traits = INTERNAL)
    record ViewportChunks(String entity, String component, CellBox box, List<Value> held)
            implements RpcCall<ChangedChunks> {}

    record ChangedChunks(List<CellBox> chunks, Value cells, long hash, boolean more) {}
}
