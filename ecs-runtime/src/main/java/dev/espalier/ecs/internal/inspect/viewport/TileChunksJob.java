package dev.espalier.ecs.internal.inspect.viewport;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.access.WorldLookup;
import dev.espalier.ecs.internal.inspect.protocol.InspectionJob;
import dev.espalier.ecs.internal.level.cells.CellBox;
import dev.espalier.ecs.internal.level.cells.CellChunk;
import dev.espalier.ecs.internal.level.cells.Cells;
import dev.espalier.ecs.internal.level.cells.LayerCells;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;

/** Reads the chunks of a layer, within a box, that differ from the client's. The game's thread only shares them. */
public final class TileChunksJob implements InspectionJob {
    public static final String METHOD = "viewport.chunks";

    private static final int MAX_CHUNKS = 256;

    /**
     * A reply.
     *
     * @param chunks those that differ; one that {@code cells} lacks is now empty
     * @param hash of the whole layer
     * @param more whether others differ too, and were left for the next call
     */
    public record Changes(List<CellBox> chunks, Cells cells, long hash, boolean more) {
        public static Changes decode(Value result) {
            Value.Struct it = result.asStruct();
            return new Changes(
                    it.get("chunks").asList().stream().map(TileChunksJob::box).toList(),
                    Cells.fromValue(it.get("cells")),
                    it.get("hash").asLong(),
                    it.get("more").asBoolean());
        }
    }

    private final String entity;
    private final String type;
    private final CellBox box;
    private final Map<CellBox, Long> held = new HashMap<>();
    private final List<CellBox> changed = new ArrayList<>();
    private final Cells cells = new Cells();
    private long hash;
    private boolean more;

    private TileChunksJob(Value.Struct params) {
        entity = params.get("entity").asText();
        type = params.get("component").asText();
        box = box(params.get("box")).intersection(CellBox.ALL);
        params.get("held")
                .asList()
                .forEach(item -> held.put(box(item), numbers(item, 5).get(4).asLong()));
    }

    public static TileChunksJob of(Value.Struct params) {
        return new TileChunksJob(params);
    }

    /** The params that request the chunks needed to bring {@code held} up to date within a box. */
    public static Value.Struct params(long entity, String type, CellBox box, Cells held) {
        List<Value> hashes = held.chunksIn(box).stream()
                .map(chunk -> toValue(chunk.box(), chunk.hash()))
                .toList();
        return Value.struct()
                .put("entity", WorldLookup.text(entity))
                .put("component", type)
                .put("box", toValue(box))
                .put("held", Value.items(hashes))
                .build();
    }

    static Value toValue(CellBox box, long... more) {
        LongStream edges = LongStream.of(box.left(), box.top(), box.right(), box.bottom());
        return Value.items(LongStream.concat(edges, LongStream.of(more))
                .mapToObj(Value::of)
                .toList());
    }

    private static List<Value> numbers(Value list, int least) {
        if (list.asList().size() < least) {
            throw ValueException.expected("a list of " + least + " numbers", list);
        }
        return list.asList();
    }

    static CellBox box(Value value) {
        List<Value> it = numbers(value, 4);
        return new CellBox(
                it.get(0).asInt(),
                it.get(1).asInt(),
                it.get(2).asInt(),
                it.get(3).asInt());
    }

    @Override
    public boolean step(WorldAccess world, long deadline) {
        long handle = WorldLookup.entityOrGlobals(world, entity);
        PoolAccess pool = WorldLookup.poolHolding(world, handle, type);
        if (!LayerCells.isLayer(pool.type())) {
            throw new EcsException(EcsException.Reason.BAD_VALUE, type + " has no cells");
        }
        Cells all = LayerCells.read(pool, handle);
        hash = all.hash();
        for (CellChunk chunk : all.chunksIn(box)) {
            CellBox place = chunk.box();
            Long known = held.remove(place);
            if (known == null || known != chunk.hash()) {
                more = changed.size() == MAX_CHUNKS;
                if (!more) {
                    changed.add(place);
                    cells.takeChunk(all, place.left(), place.top());
                }
            }
        }
        changed.addAll(held.keySet());
        return true;
    }

    @Override
    public Output finish() {
        return new Output(Value.struct()
                .put(
                        "chunks",
                        Value.items(
                                changed.stream().map(place -> toValue(place)).toList()))
                .put("cells", cells.toValue())
                .put("hash", hash)
                .put("more", more)
                .build());
    }
}
