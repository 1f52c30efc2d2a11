package dev.espalier.editor.panels.tiles;

import dev.espalier.ecs.internal.inspect.viewport.LevelNode;
import dev.espalier.ecs.internal.inspect.viewport.TileLayerSummary;
import dev.espalier.ecs.internal.inspect.viewport.ViewportFrame;
import dev.espalier.ecs.internal.level.cells.CellBox;
import dev.espalier.ecs.internal.level.cells.CellContent;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.ecs.internal.level.tiles.GridGeometry;
import dev.espalier.ecs.level.TileGrid;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.panels.viewport.Viewport;
import dev.espalier.editor.panels.viewport.render.ViewportCamera;
import dev.espalier.editor.panels.viewport.tools.ViewportTool;
import dev.espalier.reflect.internal.values.HandleBits;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;

/** The world's layers, the one being painted, the tool and the stamp. For the UI thread. */
final class TilesModel {
    private record Key(long entity, boolean numbers) {}

    final WorldSession session;
    final Viewport viewport;
    final TileTextureCache textures;
    final TilesetResolver tilesets = new TilesetResolver(this::refresh);
    final AutoLayers automatic;
    final ObjectProperty<TileToolMode> mode = new SimpleObjectProperty<>(TileToolMode.SELECT);
    final ObjectProperty<TileStamp> stamp = new SimpleObjectProperty<>(TileStamp.NONE);

    /** Whether the brush paints one of the stamp's cells at random, in place of the whole stamp. */
    final BooleanProperty random = new SimpleBooleanProperty();

    /** Always on the active layer. While there is one, nothing is painted outside it. */
    final ObjectProperty<@Nullable TileSelection> selection = new SimpleObjectProperty<>();

    /** Whether a selection takes in the room's other layers and its entities. */
    final BooleanProperty allLayers = new SimpleBooleanProperty();

    /** What follows the pointer until a click puts it down. */
    final ObjectProperty<TileClipboard.@Nullable Copy> pasting = new SimpleObjectProperty<>();

    private final List<Runnable> listeners = new ArrayList<>();
    private Map<Key, TileLayerView> layers = new LinkedHashMap<>();
    private TileLayerSummary tiling = TileLayerSummary.NONE;
    private @Nullable TileLayerView active;
    private long selected;
    private boolean shown;

    TilesModel(WorldSession session, Viewport viewport) {
        this.session = session;
        this.viewport = viewport;
        this.textures = new TileTextureCache(viewport.images());
        this.automatic = new AutoLayers(session, tilesets, this::refresh);
        viewport.beforeFrame(() -> {
            if (!viewport.frame().tiling().equals(tiling)) {
                tiling = viewport.frame().tiling();
                refresh();
            }
        });
        viewport.images().onReload(this::reloadFiles);
        session.selection().entities().addListener((property, before, now) -> followSelection());
        mode.addListener((property, before, now) -> {
            pasting.set(null);
            selection.set(now == TileToolMode.SELECT ? null : selection.get());
            viewport.setPanelToolActive(now != TileToolMode.SELECT);
        });
        List.of(mode, stamp, random, selection, pasting)
                .forEach(it -> it.addListener((property, before, now) -> viewport.redrawMarks()));
    }

    /** Listens for a change in the list of layers, the active one, or the settings of any. */
    void onChange(Runnable listener) {
        listeners.add(listener);
    }

    List<TileLayerView> layers() {
        return List.copyOf(layers.values());
    }

    @Nullable
    TileLayerView active() {
        return active;
    }

    /** The file that a layer's paths are relative to, or a new layer's would be. */
    @Nullable
    String sourceOf(@Nullable TileLayerView layer) {
        String own = layer == null ? null : layer.state().held().source();
        return own != null ? own : tiling.source();
    }

    @Nullable
    LevelNode nodeOf(TileLayerView layer) {
        return nodeIn(viewport.frame(), layer);
    }

    private static @Nullable LevelNode nodeIn(ViewportFrame frame, TileLayerView layer) {
        for (LevelNode node : frame.nodes()) {
            if (node.entity() == layer.entity()) {
                return node;
            }
        }
        return null;
    }

    /** Its name, and as much more as tells it from the others: an imported project repeats its layers in each level. */
    String titleOf(TileLayerView layer) {
        List<TileLayerView> namesakes = layers.values().stream()
                .filter(it -> it.toString().equals(layer.toString()))
                .toList();
        LevelNode node = namesakes.stream().anyMatch(it -> it.entity() != layer.entity()) ? nodeOf(layer) : null;
        String parent = node == null || node.parent() < 0
                ? null
                : viewport.frame().nodes().get(node.parent()).name();
        boolean twin = layer.holdsNumbers() && namesakes.stream().anyMatch(it -> !it.holdsNumbers());
        return (parent == null ? "" : parent + " / ") + layer + (twin ? " (integer grid)" : "");
    }

    /** From a layer's space to where it is drawn in the world. */
    Affine2D placeOf(TileLayerView layer) {
        LevelNode node = nodeIn(viewport.drawnFrame(), layer);
        return node == null ? storedPlaceOf(layer) : node.world();
    }

    /** The same, without the shift of a parallax preview. */
    Affine2D storedPlaceOf(TileLayerView layer) {
        LevelNode node = nodeOf(layer);
        return node == null ? Affine2D.IDENTITY : node.world();
    }

    TileGrid.Cell cellAt(TileLayerView layer, ViewportTool.At at) {
        Affine2D back = placeOf(layer).inverse();
        return layer.grid().cellAt(back.x(at.x(), at.y()), back.y(at.x(), at.y()));
    }

    CellBox cellsInView(TileLayerView layer) {
        ViewportCamera camera = viewport.camera();
        Affine2D toScreen = camera.toScreen().times(placeOf(layer));
        return GridGeometry.cellsNear(layer.grid(), toScreen, 0, 0, camera.width(), camera.height(), 0);
    }

    /** The middle of the active layer's next cell in a direction of the screen. */
    ViewportTool.@Nullable At step(ViewportTool.At from, int right, int down) {
        TileLayerView layer = active;
        if (layer == null) {
            return null;
        }
        Affine2D place = placeOf(layer);
        Affine2D toScreen = viewport.camera().toScreen().times(place);
        TileGrid.Cell cell = cellAt(layer, from);
        int column = cell.x() + (toScreen.x(1, 0) < toScreen.x(0, 0) ? -right : right);
        int row = cell.y() + (toScreen.y(0, 1) < toScreen.y(0, 0) ? -down : down);
        double x = layer.grid().centerX(column, row);
        double y = layer.grid().centerY(column, row);
        return new ViewportTool.At(place.x(x, y), place.y(x, y), false, false, false);
    }

    /** The grid that an automatic layer's tiles follow; null for any other layer. */
    @Nullable
    TileLayerView sourceGridOf(TileLayerView layer) {
        AutoLayer automatic = layer.mirror.automatic;
        return layers.values().stream()
                .filter(it -> automatic != null && it.mirror.equals(automatic.values()))
                .findFirst()
                .orElse(null);
    }

    /** A layer, and the grid that its tiles follow if there is one. They are moved and copied together. */
    List<TileLayerView> withSourceGrid(TileLayerView layer) {
        TileLayerView grid = sourceGridOf(layer);
        return grid == null || viewport.isLocked(grid.entity()) ? List.of(layer) : List.of(layer, grid);
    }

    boolean hasSize(TileLayerView layer) {
        return placeOf(layer).inverse().isFinite() && layer.grid().cellWidth > 0 && layer.grid().cellHeight > 0;
    }

    /** Why nothing can be changed; null if it can. */
    @Nullable
    String refusal() {
        return session.editable().get() ? null : "This world cannot be changed.";
    }

    /** Why a layer cannot be changed; null if it can. */
    @Nullable
    String refusal(TileLayerView layer) {
        if (viewport.isLocked(layer.entity()) || layer.isHidden()) {
            return layer + " is locked or hidden; see the Layers panel.";
        }
        return hasSize(layer)
                ? refusal()
                : layer + " has no size; check its scale and its cells' size in the inspector.";
    }

    private void refresh() {
        tilesets.follow(tiling);
        Map<Key, TileLayerView> next = new LinkedHashMap<>();
        boolean changed = false;
        for (TileLayerSummary.Layer state : tiling.layers().stream()
                .sorted(Comparator.comparing(TileLayerSummary.Layer::numbers))
                .toList()) {
            Key key = new Key(state.held().entity(), state.numbers());
            TileLayerView layer = Objects.requireNonNullElseGet(
                    layers.get(key),
                    () -> new TileLayerView(session, state, textures, viewport.presenter().clock, viewport::redraw));
            changed |= layer.follow(state, tilesets);
            next.put(key, layer);
        }
        changed |= next.size() != layers.size();
        layers = next;
        changed |= automatic.follow(tiling, layers.values());
        viewport.setLayers(layers());
        if (changed) {
            TileLayerView kept = layers.containsValue(active)
                    ? active
                    : layers.values().stream().findFirst().orElse(null);
            if (!Objects.equals(kept, active)) {
                mode.set(TileToolMode.SELECT);
            }
            TileLayerView chosen = selectedLayer();
            activate(chosen != null ? chosen : inSelectedRoom(kept));
        }
    }

    private @Nullable TileLayerView selectedLayer() {
        if (active != null && active.entity() == selected && layers.containsValue(active)) {
            return active;
        }
        return layers.values().stream()
                .filter(layer -> layer.entity() == selected)
                .findFirst()
                .orElse(null);
    }

    RoomLayers roomsOf(TileLayerView layer) {
        return new RoomLayers(layer, layers.values(), viewport);
    }

    /** The layer that matches the active one in the room at a point of the world. */
    @Nullable
    TileLayerView activeAt(double x, double y) {
        RoomLayers.Room other = active == null ? null : roomsOf(active).otherAt(x, y);
        return other == null ? active : other.layer();
    }

    /** The matching layer in the selected room, so that a copy can be painted where it covers its original. */
    private @Nullable TileLayerView inSelectedRoom(@Nullable TileLayerView layer) {
        TileLayerView found = layer == null ? null : roomsOf(layer).around(selected);
        return found == null ? layer : found;
    }

    private void followSelection() {
        String primary = session.selection().primary();
        selected = primary == null ? HandleBits.NONE : HandleBits.parse(primary);
        TileLayerView chosen = selectedLayer();
        if (chosen != null) {
            activate(chosen);
        } else if (primary != null) {
            mode.set(TileToolMode.SELECT);
            TileLayerView inRoom = inSelectedRoom(active);
            if (!Objects.equals(inRoom, active)) {
                activate(inRoom);
            }
        }
    }

    /** Makes a layer the one to paint, and selects its entity. */
    void choose(TileLayerView layer) {
        activate(layer);
        session.selection().jumpTo(HandleBits.text(layer.entity()));
    }

    private void activate(@Nullable TileLayerView layer) {
        TileLayerView before = active;
        active = layer;
        if (!Objects.equals(before, layer) && (before == null || layer == null || !sharePalette(before, layer))) {
            boolean numbers =
                    layer != null && layer.holdsNumbers() && !layer.meanings().isEmpty();
            stamp.set(
                    layer != null && numbers
                            ? TileStamp.of(
                                    CellContent.of(layer.meanings().get(0).value()))
                            : TileStamp.NONE);
        }
        TileSelection kept = selection.get();
        if (kept != null && !kept.layer().equals(layer)) {
            selection.set(
                    layer != null && shareCells(kept.layer(), layer) ? new TileSelection(layer, kept.mask()) : null);
        }
        showPainted();
        listeners.forEach(Runnable::run);
        viewport.redrawMarks();
    }

    /** Whether the cells of two layers lie in the same places. */
    boolean shareCells(TileLayerView one, TileLayerView other) {
        return TileComponentCodec.valueOf(TileGrid.class, one.grid())
                        .equals(TileComponentCodec.valueOf(TileGrid.class, other.grid()))
                && storedPlaceOf(one).equals(storedPlaceOf(other));
    }

    static boolean sharePalette(TileLayerView one, TileLayerView other) {
        return one.holdsNumbers() == other.holdsNumbers()
                && one.links().equals(other.links())
                && one.meanings().equals(other.meanings());
    }

    /** Painting stops when its panel is out of sight, so that no unseen tool has the pointer. */
    void setShown(boolean now) {
        shown = now;
        automatic.setShown(now);
        if (now) {
            reloadFiles();
        } else {
            mode.set(TileToolMode.SELECT);
        }
        showPainted();
    }

    private void reloadFiles() {
        tilesets.reload();
        var unused = automatic.reload();
    }

    private void showPainted() {
        layers.values().forEach(layer -> layer.setPainted(shown && layer.equals(active)));
    }

    /** Selects a stamp, and also the brush unless the present tool already paints. */
    void paintWith(TileStamp next) {
        stamp.set(next);
        if (!mode.get().usesStamp()) {
            mode.set(TileToolMode.BRUSH);
        }
    }

    /** Converts between a block as it is seen and as the active layer stores it, either way. */
    TileStamp asOnScreen(TileStamp block) {
        return active != null && active.isDrawnYUp() ? block.rowsReversed() : block;
    }

    void turnStamp(TileTurn turn) {
        if (active != null && !active.holdsNumbers()) {
            stamp.set(
                    turn == TileTurn.CLOCKWISE && active.grid().kind == TileGrid.Kind.HEXAGONAL
                            ? stamp.get().turnedHexagons()
                            : asOnScreen(asOnScreen(stamp.get()).turned(turn)));
        }
    }
}
