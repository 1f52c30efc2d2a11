package dev.espalier.editor.panels.tiles;

import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.GraftResult;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.WorldGraft;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.WorldPack;
import dev.espalier.ecs.internal.inspect.protocol.EditMessages.WorldPatch;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.EntityDetail;
import dev.espalier.ecs.internal.level.cells.CellBox;
import dev.espalier.ecs.internal.level.cells.Cells;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.ecs.internal.level.tiles.GridGeometry;
import dev.espalier.ecs.level.TileGrid;
import dev.espalier.ecs.level.TileGrid.Cell;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.document.history.UndoHistory;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.panels.tiles.TileBlockLifter.Lifted;
import dev.espalier.editor.panels.viewport.render.BoundingRect;
import dev.espalier.editor.ui.tasks.SerialTaskQueue;
import dev.espalier.reflect.internal.values.HandleBits;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What can be done with the selected tiles. Each change is one step of the history, and waits for the one before. */
final class TileSelectionActions {
    static final String NOT_SQUARE = "Only square cells can be turned.";

    private final TilesModel model;
    private final WorldSession session;
    private final UndoHistory history;
    private final SerialTaskQueue queue = new SerialTaskQueue();
    private Object world = new Object();

    TileSelectionActions(TilesModel model, UndoHistory history) {
        this.history = history;
        this.model = model;
        session = model.session;
        session.source().addListener((property, before, now) -> world = new Object());
    }

    private void run(String label, Supplier<CompletableFuture<?>> work) {
        CompletableFuture<?> done = queue.submit(() -> work.get().thenApply(any -> true));
        session.expectStep(done);
        session.reportFailure(label, done);
    }

    boolean isBusy() {
        return !queue.idle();
    }

    /** Runs once what was asked for earlier, such as a copy, is done. */
    void afterwards(Runnable action) {
        run("Tiles", () -> CompletableFuture.runAsync(action, Runnable::run));
    }

    private CompletableFuture<Boolean> refuse(String reason) {
        session.announce(reason);
        return CompletableFuture.completedFuture(false);
    }

    private void withSelected(
            String label, boolean changes, BiFunction<TileSelection, Lifted, CompletableFuture<?>> work) {
        run(label, () -> {
            TileSelection selection = model.selection.get();
            if (selection == null) {
                return refuse("Select some tiles first, or press V to work on entities.");
            }
            boolean all = model.allLayers.get();
            String refusal = !changes ? null : all ? model.refusal() : model.refusal(selection.layer());
            return refusal != null
                    ? refuse(refusal)
                    : new TileBlockLifter(model, selection, all)
                            .liftAll()
                            .thenCompose(lifted -> lifted.block().isEmpty()
                                    ? refuse("There is nothing in the selected cells"
                                            + (all ? "." : " of " + selection.layer() + "."))
                                    : work.apply(selection, lifted).thenApply(done -> true));
        });
    }

    /** Chooses cells from all of a layer. The chooser gives null if they are too many. */
    void select(TileLayerView layer, TileSelection.Combination how, Function<Cells, @Nullable Cells> chooser) {
        run(
                "Select tiles",
                () -> layer.mirror.fetchAll().thenAccept(whole -> {
                    Cells chosen = whole ? chooser.apply(layer.mirror.cells) : null;
                    TileSelection next =
                            chosen == null ? null : TileSelection.of(layer, model.selection.get(), how, chosen);
                    if (chosen == null || (next != null && next.mask().size() > CellRegions.MAX_CELLS)) {
                        session.announce(whole ? CellRegions.TOO_MANY : "The cells of " + layer + " cannot be read.");
                    } else if (layer.equals(model.active())) {
                        model.selection.set(next);
                    }
                }));
    }

    /** The box around all that the layer holds, or with all layers, around all of the room's. */
    void selectAll() {
        TileLayerView layer = model.active();
        if (layer == null) {
            return;
        }
        Affine2D back = model.storedPlaceOf(layer).inverse();
        BoundingRect extent = (model.allLayers.get()
                        ? new RoomContents(model.viewport.frame(), layer.entity()).layers(model.layers())
                        : List.of(layer))
                .stream()
                        .filter(it -> !it.state().bounds().isEmpty())
                        .map(it -> it.extent().grown(-1e-3).through(back.times(model.storedPlaceOf(it))))
                        .reduce(BoundingRect.EMPTY, BoundingRect::union);
        CellBox box = extent.isEmpty() || !model.allLayers.get()
                ? layer.state().bounds()
                : GridGeometry.cellsNear(
                        layer.grid(),
                        Affine2D.IDENTITY,
                        extent.left(),
                        extent.top(),
                        extent.right(),
                        extent.bottom(),
                        0);
        select(layer, TileSelection.Combination.REPLACE, cells -> CellRegions.all(box));
    }

    void delete() {
        withSelected("Delete tiles", true, (selection, lifted) -> remove("Delete ", lifted));
    }

    private CompletableFuture<?> remove(String verb, Lifted lifted) {
        TileBlockWriter writer = new TileBlockWriter(model);
        writer.eraseCells(lifted);
        writer.destroyEntities(lifted.block());
        return writer.commit(verb + lifted.block().summary());
    }

    void copy() {
        withSelected(
                "Copy tiles",
                false,
                (selection, lifted) -> copyOf(lifted).thenAccept(copy -> {
                    TileClipboard.put(copy);
                    session.announce("Copied " + copy.block().summary());
                }));
    }

    void cut() {
        withSelected(
                "Cut tiles",
                true,
                (selection, lifted) ->
                        copyOf(lifted).thenAccept(TileClipboard::put).thenCompose(copied -> remove("Cut ", lifted)));
    }

    private CompletableFuture<TileClipboard.Copy> copyOf(Lifted lifted) {
        TileBlock block = lifted.block();
        boolean all = model.allLayers.get();
        Map<String, TileBlock.Member> members = new LinkedHashMap<>();
        block.entities().forEach(it -> members.put(HandleBits.text(it.node().entity()), it));
        if (members.isEmpty()) {
            return CompletableFuture.completedFuture(new TileClipboard.Copy(block, new byte[0], world, all));
        }
        return session.details(List.copyOf(members.keySet())).thenCompose(details -> {
            // A pack lists its roots parent by parent, and siblings in their order.
            List<String> ordered = details.stream()
                    .sorted(Comparator.comparing((EntityDetail it) -> Objects.toString(it.parent(), ""))
                            .thenComparingInt(
                                    it -> it.path().get(it.path().size() - 1).index()))
                    .map(EntityDetail::entity)
                    .toList();
            TileBlock sorted = new TileBlock(
                    block.outline(),
                    block.layers(),
                    ordered.stream().map(members::get).toList());
            return session.call(new WorldPack("pack", ordered, true, null))
                    .thenApply(packed -> new TileClipboard.Copy(sorted, packed.bytes(), world, all));
        });
    }

    /** Moves what is selected, or a copy of it, so that one cell of the selection's layer comes to lie on another. */
    void move(Cell from, Cell to, boolean copying) {
        withSelected("Move tiles", true, (selection, lifted) -> {
            TileLayerView layer = selection.layer();
            Affine2D shift = lifted.block().shift(from, layer.grid(), model.storedPlaceOf(layer), to);
            return copying
                    ? copyOf(lifted).thenCompose(copy -> add("Copy ", copy, layer, lifted.layers(), shift))
                    : replace("Move ", layer, lifted, lifted.block(), shift);
        });
    }

    void turn(TileTurn turn) {
        withSelected(
                turn.verb + " tiles",
                true,
                (selection, lifted) -> lifted.block().allows(turn)
                        ? replace(
                                turn.verb + " ",
                                selection.layer(),
                                lifted,
                                lifted.block().turned(turn, selection.layer().isDrawnYUp()),
                                Affine2D.IDENTITY)
                        : refuse(NOT_SQUARE));
    }

    private CompletableFuture<?> replace(
            String verb, TileLayerView layer, Lifted lifted, TileBlock block, Affine2D shift) {
        TileBlockWriter writer = new TileBlockWriter(model);
        writer.eraseCells(lifted);
        writer.putCells(block, lifted.layers(), shift);
        writer.moveEntities(new Lifted(block, lifted.layers(), lifted.frame()), layer, shift);
        follow(block, layer, shift);
        return writer.commit(verb + block.summary());
    }

    /** Selects the cells where a block was put down, in the room that its middle is in. */
    private void follow(TileBlock block, TileLayerView layer, Affine2D shift) {
        Affine2D place = shift.times(block.outline().place());
        double u = block.outline()
                .grid()
                .centerX(block.middle().x(), block.middle().y());
        double v = block.outline()
                .grid()
                .centerY(block.middle().x(), block.middle().y());
        RoomLayers.Room other = model.roomsOf(layer).otherAt(place.x(u, v), place.y(u, v));
        TileLayerView target = other == null ? layer : other.layer();
        if (!target.equals(model.active())) {
            model.choose(target);
        }
        Cells mask = new Cells();
        block.outline().land(shift, target.grid(), model.storedPlaceOf(target), mask::set);
        model.selection.set(new TileSelection(target, mask));
    }

    /** The layer that takes each slice of a copy: the given one, or with all layers, those of its room by name. */
    List<@Nullable TileLayerView> targets(TileClipboard.Copy copy, TileLayerView layer) {
        List<TileLayerView> free = new ArrayList<>(
                copy.allLayers()
                        ? new RoomContents(model.viewport.frame(), layer.entity()).layers(model.layers())
                        : model.withSourceGrid(layer));
        List<@Nullable TileLayerView> targets = new ArrayList<>();
        for (TileBlock.Slice slice : copy.block().layers()) {
            TileLayerView found = free.stream()
                    .filter(it -> it.holdsNumbers() == slice.numbers()
                            && (!copy.allLayers() || it.toString().equals(slice.name())))
                    .findFirst()
                    .orElse(null);
            free.remove(found);
            targets.add(found);
        }
        return targets;
    }

    /** Puts a copy down with its middle on a cell. Nothing is changed unless all of it has a place. */
    void paste(TileClipboard.Copy copy, TileLayerView layer, Cell at) {
        run("Paste tiles", () -> {
            List<@Nullable TileLayerView> found = targets(copy, layer);
            List<TileBlock.Slice> slices = new ArrayList<>();
            List<TileLayerView> targets = new ArrayList<>();
            for (int i = 0; i < found.size(); i++) {
                TileBlock.Slice slice = copy.block().layers().get(i);
                TileLayerView target = found.get(i);
                String refusal = slice.cells().size() == 0 ? null : refusal(slice, target, copy.allLayers());
                if (refusal != null) {
                    return refuse(refusal);
                }
                if (target != null && slice.cells().size() > 0) {
                    slices.add(slice);
                    targets.add(target);
                }
            }
            TileBlock block =
                    new TileBlock(copy.block().outline(), slices, copy.block().entities());
            return add("Paste ", copy.with(block), layer, targets, shift(copy, layer, at));
        });
    }

    /** A copy of several layers keeps its size whichever of them is being pointed at. */
    Affine2D shift(TileClipboard.Copy copy, TileLayerView layer, Cell at) {
        TileBlock block = copy.block();
        Affine2D place = model.storedPlaceOf(layer);
        if (!copy.allLayers()) {
            return block.shift(block.middle(), layer.grid(), place, at);
        }
        TileGrid grid = block.outline().grid();
        Cell cell = CellRegions.cellAt(
                grid, layer.grid().centerX(at.x(), at.y()), layer.grid().centerY(at.x(), at.y()));
        return block.shift(block.middle(), grid, place, cell);
    }

    private @Nullable String refusal(TileBlock.Slice slice, @Nullable TileLayerView target, boolean allLayers) {
        String kind = slice.numbers() ? "integer grid" : "tile layer";
        if (target == null) {
            return allLayers
                    ? "Nothing was pasted: this room has no " + kind + " named " + slice.name() + "."
                    : "Nothing was pasted: choose " + (slice.numbers() ? "an " : "a ") + kind + " first.";
        }
        if (target.grid().kind != slice.grid().kind) {
            return "Nothing was pasted: the cells of " + target + " have another shape.";
        }
        String missing = TilesetMatcher.of(slice.tilesets(), target.links()).missing(slice.cells());
        if (missing != null) {
            return "Nothing was pasted: add the tileset " + missing + " to " + target + " first.";
        }
        return allLayers && !model.viewport.isLocked(target.entity()) ? model.refusal() : model.refusal(target);
    }

    private CompletableFuture<?> add(
            String verb, TileClipboard.Copy copy, TileLayerView layer, List<TileLayerView> targets, Affine2D shift) {
        String label = verb + copy.block().summary();
        TileBlockWriter writer = new TileBlockWriter(model);
        writer.putCells(copy.block(), targets, shift);
        follow(copy.block(), layer, shift);
        RoomContents room = new RoomContents(
                model.viewport.frame(), Objects.requireNonNull(model.active()).entity());
        return copy.block().entities().isEmpty()
                ? writer.commit(label)
                : writer.commit(painting -> history.perform(
                        label,
                        () -> session.call(new WorldGraft(
                                        copy.entities(),
                                        null,
                                        null,
                                        true,
                                        copy.world().equals(world)))
                                .thenCompose(grafted -> place(grafted, copy.block(), room, shift, painting)),
                        undo -> undo));
    }

    /** Returns the edits that undo both the graft and the patch. If the patch fails, the graft is undone at once. */
    private CompletableFuture<List<Edit>> place(
            GraftResult grafted, TileBlock block, RoomContents room, Affine2D shift, List<Edit> painting) {
        List<Edit> edits = new ArrayList<>(painting);
        Map<Optional<String>, Integer> folders = new HashMap<>();
        for (int i = 0; i < grafted.roots().size(); i++) {
            TileBlock.Member member = block.entities().get(i);
            int parent = folders.computeIfAbsent(
                    Optional.ofNullable(member.folder()), name -> room.folderNamed(member.folder()));
            edits.addAll(TileBlockWriter.placing(
                    room.frame(),
                    member.moved(shift),
                    HandleBits.parse(grafted.roots().get(i)),
                    parent,
                    true));
        }
        return session.call(new WorldPatch(edits))
                .thenApply(patched -> Stream.concat(patched.undo().stream(), grafted.undo().stream())
                        .toList())
                .exceptionallyCompose(failure -> session.call(new WorldPatch(grafted.undo()))
                        .thenCompose(removed -> CompletableFuture.failedFuture(failure)));
    }
}
