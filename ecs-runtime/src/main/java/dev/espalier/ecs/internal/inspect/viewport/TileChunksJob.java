package dev.espalier.ecs.internal.inspect.viewport;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.access.WorldLookup;
import dev.espalier.ecs.internal.inspect.protocol.InspectionJob;
import dev.espalier.ecs.internal.inspect.protocol.RpcCall;
import dev.espalier.ecs.internal.inspect.protocol.ViewportMessages.ChangedChunks;
import dev.espalier.ecs.internal.inspect.protocol.ViewportMessages.ViewportChunks;
import dev.espalier.ecs.internal.level.cells.CellBox;
import dev.espalier.ecs.internal.level.cells.CellChunk;
import dev.espalier.ecs.internal.level.cells.Cells;
import dev.espalier.ecs.internal.level.cells.LayerCells;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads the chunks of a layer, within a box, that differ from the client's. The game's thread only shares them. */
public final class TileChunksJob implements InspectionJob<ChangedChunks> {

    private static final int MAX_CHUNKS = 256;

    /**
     * A reply.
     *
     * @param chunks those that differ; one that {@code cells} lacks is now empty
     * @param hash of the whole layer
     * @param more whether others differ too, and were left for the next call
     */
    public record Changes(List<CellBox> chunks, Cells cells, long hash, boolean more) {
        private static Changes decode(ChangedChunks sent) {
            return new Changes(sent.chunks(), Cells.fromValue(sent.cells()), sent.hash(), sent.more());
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

    public TileChunksJob(ViewportChunks call) {
        entity = call.entity();
        type = call.component();
        box = call.box().intersection(CellBox.ALL);
        for (Value item : call.held()) {
            held.put(
                    CellBox.fromValue(item), FieldPath.root().index(4).get(item).asLong());
        }
    }

    /** Requests the chunks needed to bring {@code held} up to date within a box. */
    public static RpcCall<Changes> request(long entity, String type, CellBox box, Cells held) {
        List<Value> hashes =
                held.chunksIn(box).stream().map(TileChunksJob::boxAndHash).toList();
        return new ViewportChunks(WorldLookup.text(entity), type, box, hashes).map(Changes::decode);
    }

    private static Value boxAndHash(CellChunk chunk) {
        List<Value> numbers = new ArrayList<>(chunk.box().toValue().asList());
        numbers.add(Value.of(chunk.hash()));
        return Value.items(numbers);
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
    public ChangedChunks finish() {
        return new ChangedChunks(changed, cells.toValue(), hash, more);
    }
}
