package dev.espalier.editor.panels.tiles;

import dev.espalier.ecs.internal.level.cells.CellBox;
import dev.espalier.ecs.internal.level.cells.Cells;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.ecs.level.TileGrid;
import dev.espalier.ecs.level.TileGrid.Cell;
import dev.espalier.editor.panels.tiles.TileSelection.Combination;
import dev.espalier.editor.panels.viewport.render.BoundingRect;
import dev.espalier.editor.panels.viewport.render.ViewportCamera;
import dev.espalier.editor.panels.viewport.tools.ViewportTool;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import javafx.scene.Cursor;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.paint.Color;
import org.jspecify.annotations.Nullable;

/** Selects cells by a box, a wand or their tile, drags the selection, and carries a paste until it is put down. */
final class TileSelectTool implements ViewportTool {
    /** A drag. It moves the selection if something was lifted, and otherwise selects. */
    private record Press(TileLayerView layer, Cell from, Combination how, TileBlockLifter.@Nullable Lifted lifted) {}

    private final TilesModel model;
    private final TileSelectionActions actions;
    private final IdentityHashMap<Cells, TileSelectionOutline> outlines = new IdentityHashMap<>();
    private @Nullable Press press;
    private Cell last = new Cell(0, 0);
    private boolean overSelection;

    TileSelectTool(TilesModel model, TileSelectionActions actions) {
        this.model = model;
        this.actions = actions;
    }

    @Override
    public boolean claims(At at) {
        TileSelection selection = model.selection.get();
        overSelection = selection != null
                && !at.shift()
                && !at.shortcut()
                && selection.contains(model.cellAt(selection.layer(), at));
        return model.mode.get().selects() && model.active() != null;
    }

    @Override
    public Cursor cursor() {
        return overSelection && model.pasting.get() == null ? Cursor.MOVE : Cursor.CROSSHAIR;
    }

    @Override
    public @Nullable At step(At from, int right, int down) {
        return model.step(from, right, down);
    }

    @Override
    public void press(At at) {
        TileSelection selection = model.selection.get();
        Combination how = Combination.of(at.shift(), at.shortcut());
        if (selection != null
                && model.pasting.get() == null
                && how == Combination.REPLACE
                && selection.contains(model.cellAt(selection.layer(), at))) {
            last = model.cellAt(selection.layer(), at);
            TileBlockLifter lifter = new TileBlockLifter(model, selection, model.allLayers.get());
            press = new Press(selection.layer(), last, how, lifter.lift(model.viewport.frame()));
            return;
        }
        TileLayerView layer =
                selection != null && how != Combination.REPLACE ? selection.layer() : model.activeAt(at.x(), at.y());
        if (layer != null && model.hasSize(layer)) {
            if (!layer.equals(model.active())) {
                model.choose(layer);
            }
            last = model.cellAt(layer, at);
            press = new Press(layer, last, how, null);
        }
    }

    @Override
    public void drag(At at) {
        if (press != null) {
            last = model.cellAt(press.layer, at);
            model.viewport.redrawMarks();
        }
    }

    @Override
    public void release(At at) {
        drag(at);
        Press it = press;
        press = null;
        TileClipboard.Copy pasted = model.pasting.get();
        if (it == null) {
            return;
        }
        if (pasted != null) {
            model.pasting.set(null);
            actions.paste(pasted, it.layer, last);
        } else if (it.lifted != null && !last.equals(it.from)) {
            actions.move(it.from, last, at.alt());
        } else {
            select(it, last);
        }
    }

    private void select(Press it, Cell to) {
        TileLayerView layer = it.layer;
        CellBox view = model.cellsInView(layer);
        switch (model.mode.get()) {
            case WAND -> actions.select(layer, it.how, cells -> CellRegions.fill(layer.grid(), cells, to, view));
            case SAME_TILE -> actions.select(layer, it.how, cells -> CellRegions.alike(cells, to));
            default -> {
                boolean clears = to.equals(it.from) && it.how == Combination.REPLACE && model.selection.get() != null;
                CellBox box = clears ? CellBox.EMPTY : CellRegions.between(it.from, to);
                actions.select(layer, it.how, cells -> CellRegions.all(box));
            }
        }
    }

    @Override
    public void cancel() {
        press = null;
    }

    @Override
    public void paint(GraphicsContext g, ViewportCamera camera, @Nullable At pointer) {
        TileSelection selection = model.selection.get();
        TileClipboard.Copy pasted = model.pasting.get();
        TileLayerView layer = press != null
                ? press.layer
                : pointer == null || !model.mode.get().selects() ? null : model.activeAt(pointer.x(), pointer.y());
        Cell cell = layer == null || pointer == null || press != null ? last : model.cellAt(layer, pointer);
        if (pasted != null && layer != null) {
            paintBlock(
                    g,
                    camera,
                    pasted.block(),
                    actions.targets(pasted, layer),
                    layer,
                    actions.shift(pasted, layer, cell));
        } else if (press != null && press.lifted != null) {
            TileBlock block = press.lifted.block();
            Affine2D shift = block.shift(press.from, press.layer.grid(), model.storedPlaceOf(press.layer), last);
            paintBlock(g, camera, block, new ArrayList<>(press.lifted.layers()), press.layer, shift);
        } else {
            if (selection != null) {
                outline(selection.layer().grid(), selection.mask())
                        .paint(g, camera, camera.toScreen().times(model.placeOf(selection.layer())));
            }
            if (layer != null && model.mode.get().selects()) {
                boolean boxing = press != null && model.mode.get() == TileToolMode.BOX;
                new TileToolOverlay(g, camera, layer, camera.toScreen().times(model.placeOf(layer)))
                        .frame(
                                CellRegions.between(press != null && boxing ? press.from : cell, cell),
                                press != null && press.how == Combination.SUBTRACT);
            }
        }
    }

    private TileSelectionOutline outline(TileGrid grid, Cells mask) {
        if (outlines.size() > 1 && !outlines.containsKey(mask)) {
            outlines.clear();
        }
        return outlines.computeIfAbsent(mask, it -> new TileSelectionOutline(grid, it, TileSelectionOutline.SELECTED));
    }

    private void paintBlock(
            GraphicsContext g,
            ViewportCamera camera,
            TileBlock block,
            List<@Nullable TileLayerView> targets,
            TileLayerView anchor,
            Affine2D shift) {
        // A parallax preview shows the layer away from its stored place.
        Affine2D toScreen = camera.toScreen()
                .times(model.placeOf(anchor))
                .times(model.storedPlaceOf(anchor).inverse())
                .times(shift);
        IntStream.range(0, targets.size())
                .filter(i -> targets.get(i) != null
                        && Objects.requireNonNull(targets.get(i)).isVisible())
                .boxed()
                .sorted(Comparator.comparingInt(
                        i -> Objects.requireNonNull(targets.get(i)).order()))
                .forEach(i -> {
                    TileBlock.Slice slice = block.layers().get(i);
                    TileLayerView target = Objects.requireNonNull(targets.get(i));
                    TilesetMatcher tilesets = TilesetMatcher.of(slice.tilesets(), target.links());
                    if (slice.cells().size() <= TileToolOverlay.MAX_GHOSTS && tilesets.missing(slice.cells()) == null) {
                        Cells cells = new Cells();
                        slice.cells().forEach((x, y, content) -> cells.set(x, y, tilesets.renumber(content)));
                        Affine2D size = Affine2D.of(
                                0,
                                0,
                                0,
                                (double) slice.grid().cellWidth / target.grid().cellWidth,
                                (double) slice.grid().cellHeight / target.grid().cellHeight);
                        new TileToolOverlay(
                                        g,
                                        camera,
                                        target,
                                        toScreen.times(slice.place()).times(size))
                                .ghost(cells, model.textures);
                    }
                });
        g.setStroke(Color.WHITE);
        g.setLineWidth(1);
        for (TileBlock.Member member : block.entities()) {
            BoundingRect box = member.bounds()
                    .through(toScreen.times(Affine2D.IDENTITY.shifted(member.dx(), member.dy())))
                    .grown(2);
            g.strokeRect(box.left(), box.top(), box.width(), box.height());
        }
        outline(block.outline().grid(), block.outline().cells())
                .paint(g, camera, toScreen.times(block.outline().place()));
    }
}
