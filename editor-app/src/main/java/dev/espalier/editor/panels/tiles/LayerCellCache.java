package dev.espalier.editor.panels.tiles;

import dev.espalier.ecs.internal.inspect.viewport.TileChunksJob;
import dev.espalier.ecs.internal.inspect.viewport.TileLayerSummary;
import dev.espalier.ecs.internal.level.cells.CellBox;
import dev.espalier.ecs.internal.level.cells.Cells;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.ui.tasks.UiFutures;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The editor's copy of a layer's cells that have been in view. Strokes change it before they reach the world. */
final class LayerCellCache {
    private static final int RECHECK_MILLIS = 250;

    final Cells cells = new Cells();

    /** The automatic layers whose values or mask these cells are. */
    final List<AutoLayer> followers = new ArrayList<>();

    /** The automatic layer whose tiles these cells are. */
    @Nullable
    AutoLayer automatic;

    private final WorldSession session;
    private final Consumer<CellBox> onChanged;
    private TileLayerSummary.Layer layer;
    private CellBox shown = CellBox.EMPTY;
    private CellBox checked = CellBox.EMPTY;
    private long checkedHash;
    private boolean asking;
    private int strokes;
    private int strokesEver;
    private @Nullable CompletableFuture<Boolean> whole;

    /** {@code onChanged} gets the box of fetched cells, or an empty box if it should only call {@link #show} again. */
    LayerCellCache(WorldSession session, TileLayerSummary.Layer layer, Consumer<CellBox> onChanged) {
        this.session = session;
        this.layer = layer;
        this.onChanged = onChanged;
    }

    void follow(TileLayerSummary.Layer latest) {
        layer = latest;
    }

    /** Fetches whatever is missing or out of date in a box. */
    void show(CellBox box) {
        shown = box;
        fetch();
        if (automatic != null) {
            automatic.showInputs(box);
        }
    }

    /** The box that was last asked for. */
    CellBox shown() {
        return shown;
    }

    TileLayerSummary.Layer state() {
        return layer;
    }

    String name() {
        return layer.held().name();
    }

    /** Says that the cells in a box were written. */
    void changed(CellBox box) {
        onChanged.accept(box);
    }

    /** The edit that writes these runs to the world's cells. */
    Edit paint(Value.Struct runs) {
        return Edit.paint(HandleBits.text(layer.held().entity()), layer.held().type(), runs);
    }

    /** A copy of the chunks that a box reaches into, as the world has them now, whatever a stroke has shown. */
    CompletableFuture<Cells> readWorld(CellBox box) {
        return readWorld(box, cells);
    }

    /** The same, for which only the chunks that differ from those of {@code known} are sent. */
    CompletableFuture<Cells> readWorld(CellBox box, Cells known) {
        Cells copy = new Cells();
        CellBox wanted = box.intersection(CellBox.ALL);
        known.chunksIn(wanted)
                .forEach(chunk ->
                        copy.takeChunk(known, chunk.box().left(), chunk.box().top()));
        return update(copy, wanted);
    }

    private CompletableFuture<Cells> update(Cells copy, CellBox box) {
        return session.call(TileChunksJob.request(
                        layer.held().entity(), layer.held().type(), box, copy))
                .thenCompose(changes -> {
                    changes.chunks().forEach(chunk -> copy.takeChunk(changes.cells(), chunk.left(), chunk.top()));
                    return changes.more() ? update(copy, box) : CompletableFuture.completedFuture(copy);
                });
    }

    /** Completes when every cell is loaded and no stroke is pending; with false if the cells cannot be read. */
    CompletableFuture<Boolean> fetchAll() {
        CompletableFuture<Boolean> done = whole == null ? new CompletableFuture<>() : whole;
        whole = done;
        fetch();
        return done;
    }

    /** Stops fetching, which would overwrite a stroke, until the matching {@link #endStroke}. */
    void beginStroke() {
        strokes++;
        strokesEver++;
    }

    /** The stroke has been applied, refused or dropped. */
    void endStroke() {
        strokes--;
        checked = CellBox.EMPTY;
        fetch();
    }

    private void fetch() {
        if (asking || strokes > 0) {
            return;
        }
        CellBox wanted = whole == null ? shown : CellBox.ALL;
        if (cells.hash() == layer.hash() || (checkedHash == layer.hash() && checked.contains(wanted))) {
            settle(true);
            return;
        }
        if (wanted.isEmpty()
                || (wanted.intersection(layer.bounds()).isEmpty()
                        && cells.chunksIn(wanted).isEmpty())) {
            settle(true);
            return;
        }
        CellBox box = wanted.grown(16);
        int strokesBefore = strokesEver;
        asking = true;
        var request = TileChunksJob.request(layer.held().entity(), layer.held().type(), box, cells);
        var unused = session.call(request).whenComplete((changes, failure) -> {
            asking = false;
            if (failure != null) {
                // The viewport says why the world cannot be read, and its next drawing asks again.
                settle(false);
            } else if (strokesBefore == strokesEver) {
                take(changes, box);
            } else {
                fetch();
            }
        });
    }

    private void take(TileChunksJob.Changes changes, CellBox box) {
        for (CellBox chunk : changes.chunks()) {
            cells.takeChunk(changes.cells(), chunk.left(), chunk.top());
        }
        changes.chunks().forEach(onChanged);
        checked = changes.more() ? CellBox.EMPTY : box;
        checkedHash = changes.hash();
        if (!changes.more() && box.contains(CellBox.ALL)) {
            settle(true);
        }
        if (changes.more() || whole != null || checkedHash == layer.hash()) {
            fetch();
        } else {
            // The reply is newer than the frame. If an undo follows at once, no frame will ever report either.
            UiFutures.delayed(RECHECK_MILLIS).execute(() -> onChanged.accept(CellBox.EMPTY));
        }
    }

    private void settle(boolean fetched) {
        CompletableFuture<Boolean> done = whole;
        whole = null;
        if (done != null) {
            done.complete(fetched);
        }
    }
}
