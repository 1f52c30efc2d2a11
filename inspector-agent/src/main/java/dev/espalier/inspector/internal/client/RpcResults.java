package dev.espalier.inspector.internal.client;

import dev.espalier.ecs.patch.Edit;
import dev.espalier.reflect.value.Value;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The protocol's results as records. Entities are handles as text. */
public final class RpcResults {
    private RpcResults() {}

    /**
     * The state of a world.
     *
     * @param costMicros the inspector's mean time per frame on the game's thread, lately
     * @param tickRate frames per second, lately; 0 for a file
     * @param epoch how often the world has been rewound
     */
    public record Info(
            String name,
            String engine,
            long tick,
            boolean paused,
            int entities,
            List<String> capabilities,
            boolean readOnly,
            long costMicros,
            double tickRate,
            long epoch,
            Faults faults) {
        public Info withEntities(int count) {
            return new Info(
                    name, engine, tick, paused, count, capabilities, readOnly, costMicros, tickRate, epoch, faults);
        }
    }

    /** How often a system has thrown after an edit, and the outcome of the last time. */
    public record Faults(int count, String last) {
        public static final Faults NONE = new Faults(0, "");
    }

    /** One pool. */
    public record Pool(String name, int size, String storage, long bytes) {}

    /** Some rows of a longer list. */
    public record Page<T>(int total, List<T> rows) {}

    /**
     * A row of the hierarchy, with the number of its children.
     *
     * @param state {@code disabled}, {@code unloaded} or null
     * @param prefab {@code instance} for the root of one, {@code part} for what that inherits, {@code prefab} for one in the world, or null
     */
    public record Child(
            String entity,
            @Nullable String name,
            int children,
            @Nullable String state,
            @Nullable String prefab) {}

    /** A row of a query, with the components that the query names. */
    public record Row(String entity, @Nullable String name, Value.Struct components) {}

    /** An entity and its place among its siblings. */
    public record Step(String entity, @Nullable String name, int index) {}

    /**
     * One entity in full.
     *
     * @param path from its root down to itself; only the nearest 1,000 steps of a deeper one
     * @param source the URI of the file that it was loaded from
     * @param names the name of each live entity that its components refer to (its handle if it has none); a reference
     *     that is missing here is dead
     */
    public record Detail(
            String entity,
            @Nullable String name,
            @Nullable String parent,
            Value.Struct components,
            List<Step> path,
            @Nullable String source,
            Map<String, String> names) {}

    /** One system. */
    public record SystemRow(String name, @Nullable String feature, boolean enabled, boolean runsWhilePaused) {}

    /** What an action returned, and the patch that puts its component back. */
    public record Invoked(Value result, List<Edit> undo) {}

    /**
     * A saved archive.
     *
     * @param outside entities that the saved ones refer to and that were left out
     * @param warnings messages about what was not saved
     */
    @SuppressWarnings("ArrayRecordComponent") // Bulk data that is handed over, never compared.
    public record Packed(byte[] bytes, int entities, List<String> outside, List<String> warnings) {}

    /** What a graft added. */
    public record Grafted(int entities, List<String> roots, List<Edit> undo, List<String> warnings) {}
}
