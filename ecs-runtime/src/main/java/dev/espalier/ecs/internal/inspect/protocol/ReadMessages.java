package dev.espalier.ecs.internal.inspect.protocol;

import static dev.espalier.ecs.internal.inspect.protocol.MethodEffect.DESCRIBE;
import static dev.espalier.ecs.internal.inspect.protocol.MethodEffect.READ;
import static dev.espalier.ecs.internal.inspect.protocol.Rpc.Trait.COMPONENTS;
import static dev.espalier.ecs.internal.inspect.protocol.Rpc.Trait.INTERNAL;

import dev.espalier.ecs.internal.inspect.protocol.Rpc.Inline;
import dev.espalier.ecs.internal.inspect.protocol.Rpc.Option;
import dev.espalier.ecs.internal.inspect.protocol.Rpc.OrAbsent;
import dev.espalier.ecs.internal.inspect.protocol.Rpc.OrNull;
import dev.espalier.ecs.internal.inspect.protocol.Rpc.Param;
import dev.espalier.ecs.internal.inspect.protocol.Rpc.Summary;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.value.Value;
import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The methods that read a world, and their results. An entity is a handle as text, or in a param also a name path. */
public interface ReadMessages {
    String ENTITY = "A handle, a name path, or \"globals\".";
    int DEFAULT_LIMIT = 100;

    /** Some rows of a longer list. */
    record RowPage<T>(int total, List<T> rows) {}

    @Rpc(name = "rpc.discover", effect = DESCRIBE)
    @Summary("This API, as OpenRPC.")
    record RpcDiscover() implements RpcCall<OpenRpcDocument> {}

    @Rpc(name = "registry.schema", effect = DESCRIBE)
    @Summary("Every type, by full name.")
    record RegistrySchema() implements RpcCall<Schema> {}

    @Rpc(name = "world.info", effect = READ)
    @Summary("The world's state and what it can do.")
    record WorldInfo() implements RpcCall<WorldStatus> {}

    /**
     * The state of a world.
     *
     * @param epoch how often the world has been rewound
     * @param costMicros the inspector's mean time per frame on the game's thread, lately
     * @param tickRate frames per second, lately; 0 for a file
     */
    record WorldStatus(
            int protocol,
            String name,
            String engine,
            long tick,
            long epoch,
            boolean paused,
            int entities,
            List<String> capabilities,
            boolean readOnly,
            long costMicros,
            double tickRate,
            @OrAbsent @Nullable SystemFaults faults) {
        public WorldStatus withEntities(int count) {
            return new WorldStatus(
                    protocol,
                    name,
                    engine,
                    tick,
                    epoch,
                    paused,
                    count,
                    capabilities,
                    readOnly,
                    costMicros,
                    tickRate,
                    faults);
        }
    }

    /** How often a system has thrown after an edit, and the outcome of the last time. */
    record SystemFaults(int count, String last) {}

    @Rpc(name = "world.pools", effect = READ)
    @Summary("Every pool, with its size and memory.")
    record WorldPools() implements RpcCall<List<PoolRow>> {}

    record PoolRow(String name, int size, String storage, long bytes) {}

    @Rpc(name = "world.clusters", effect = READ)
    @Summary("Every cluster, with how many of its entities are unloaded.")
    record WorldClusters() implements RpcCall<List<ClusterStatus>> {}

    /** How many of a cluster's entities are unloaded, and how many of those are only in a file. */
    record ClusterStatus(String name, int entities, int unloaded, int evicted) {}

    @Rpc(name = "world.children", effect = READ)
    @Summary("A page of an entity's children, or of the roots.")
    record WorldChildren(
            @Option("The parent; leave it out for the roots.") @Nullable
            String entity,

            @Option("How many rows to skip.") int offset,
            @Option("The most rows to return.") @Nullable Integer limit)
            implements RpcCall<RowPage<ChildRow>> {}

    /**
     * A row of the hierarchy, with the number of its children.
     *
     * @param prefab {@code instance} for the root of one, {@code part} for what that inherits, or {@code prefab}
     * @param state {@code disabled} or {@code unloaded}
     */
    record ChildRow(
            String entity,
            @OrNull @Nullable String name,
            int children,
            @OrAbsent @Nullable String prefab,
            @OrAbsent @Nullable String state) {}

    @Rpc(name = "world.get", effect = READ, traits = COMPONENTS)
    @Summary("One entity in full, or the globals.")
    record WorldGet(@Param(ENTITY) String entity) implements RpcCall<EntityDetail> {}

    @Rpc(name = "world.getAll", effect = READ, traits = COMPONENTS)
    @Summary("Several entities in full, the first 64 from one frame; dead ones are left out.")
    record WorldGetAll(@Param("Handles or name paths.") List<String> entities) implements RpcCall<List<EntityDetail>> {}

    /**
     * One entity in full.
     *
     * @param path from its root down to itself; only the nearest 1,000 steps of a deeper one
     * @param source the URI of the file that it was loaded from
     * @param names the name of each live entity that its components refer to (its handle if it has none); a reference
     *     that is missing here is dead
     */
    record EntityDetail(
            String entity,
            @OrNull @Nullable String name,
            @OrNull @Nullable String parent,
            Value.Struct components,
            List<PathStep> path,
            @OrNull @Nullable String source,
            Map<String, String> names) {}

    /** An entity and its place among its siblings. */
    record PathStep(String entity, @OrNull @Nullable String name, int index) {}

    @Rpc(name = "world.query", effect = READ, traits = COMPONENTS)
    @Summary("A page of the entities that match query text.")
    record WorldQuery(
            @Param("The query; the empty text matches every entity.")
            String expr,

            @Option("How many rows to skip.") int offset,
            @Option("The most rows to return.") @Nullable Integer limit,

            @Option("entity, name, Type or Type.path, after a - for descending.") @Nullable
            String sort,

            @Option("Gives huge collections as opaque, as world.getAll does.")
            boolean brief)
            implements RpcCall<RowPage<QueryRow>> {
        public WorldQuery(String expr, int offset, int limit, @Nullable String sort) {
            this(expr, offset, limit, sort, false);
        }
    }

    /** A row of a query, with the components that the query names. */
    record QueryRow(String entity, @OrNull @Nullable String name, Value.Struct components) {}

    /** The first matches of a query, in slot order. */
    @Rpc(name = "world.matches", effect = READ, traits = INTERNAL)
    record WorldMatches(String expr, int limit) implements RpcCall<HandleList> {}

    /** All matches of a query, in the order that they had during one scan. */
    @Rpc(name = "query.order", effect = READ, traits = INTERNAL)
    record QueryOrder(String expr, @Option @Nullable String sort) implements RpcCall<HandleList> {}

    /** The rows of those entities of a {@link HandleList} that still match. */
    @Rpc(name = "query.rows", effect = READ, traits = INTERNAL)
    @SuppressWarnings("ArrayRecordComponent") // Bulk data that is handed over, never compared.
    record QueryRows(String expr, byte[] data) implements RpcCall<RowPage<QueryRow>> {}

    /** Handles as binary data. They are big-endian, unlike all that {@code ByteWriter} writes. */
    @SuppressWarnings("ArrayRecordComponent") // Bulk data that is handed over, never compared.
    record HandleList(int count, byte[] data) {
        public static HandleList of(LongBuffer handles) {
            ByteBuffer data = ByteBuffer.allocate(handles.remaining() * Long.BYTES);
            data.asLongBuffer().put(handles.duplicate());
            return new HandleList(handles.remaining(), data.array());
        }

        public LongBuffer handles() {
            return ByteBuffer.wrap(data).asLongBuffer();
        }

        public long[] toArray() {
            long[] handles = new long[count];
            handles().get(handles);
            return handles;
        }
    }

    /** Whether a place in a component is a final field, which a patch refuses to set to null. No schema says so. */
    @Rpc(name = "world.isFinal", effect = READ, traits = INTERNAL)
    record WorldIsFinal(String entity, String component, String path) implements RpcCall<Boolean> {}

    /** What the Problems panel lists. */
    @Rpc(name = "world.check", effect = READ, traits = INTERNAL)
    record WorldCheck() implements RpcCall<CheckReport> {}

    /** The first of a {@code total} of problems, and the first use of each asset path. */
    record CheckReport(int total, List<ValueProblem> problems, List<AssetUsage> assets) {}

    /** {@code where} is the entity's name path. */
    record CheckedField(String entity, String where, String component, String path) {}

    record ValueProblem(@Inline CheckedField at, String fault, String message) {}

    /** {@code source} is the URI of the file that the link starts from. A link to another level has an {@code id}. */
    record AssetUsage(
            @Inline CheckedField at,
            @OrNull @Nullable String source,
            String link,
            int uses,
            @OrAbsent @Nullable String id) {}
}
