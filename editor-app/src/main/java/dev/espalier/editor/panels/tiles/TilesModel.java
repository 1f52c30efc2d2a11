package dev.espalier.editor.panels.tiles;

import dev.espalier.ecs.internal.inspect.viewport.LevelNode;
import dev.espalier.ecs.internal.inspect.viewport.TileLayerSummary;
import dev.espalier.ecs.internal.level.cells.CellContent;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.ecs.level.TileGrid;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.panels.viewport.Viewport;
import dev.espalier.reflect.internal.values.HandleBits;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;

/** The world's layers, the one being painted, the tool and the stamp. For the UI thread. */
final class TilesModel {
    private record Key(long entity, boolean numbers) {}

    final WorldSession session;
    final Viewport viewport;
    final TileTextureCache textures;
    final TilesetResolver tilesets = new TilesetResolver(this::refresh);
    final ObjectProperty<TileToolMode> mode = new SimpleObjectProperty<>(TileToolMode.SELECT);
    final ObjectProperty<TileStamp> stamp = new SimpleObjectProperty<>(TileStamp.NONE);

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
        viewport.beforeFrame(() -> {
            if (!viewport.frame().tiling().equals(tiling)) {
                tiling = viewport.frame().tiling();
                refresh();
            }
        });
        viewport.images().onReload(tilesets::reload);
        session.selection().entities().addListener((property, before, now) -> followSelection());
        mode.addListener((property, before, now) -> viewport.redrawMarks());
        stamp.addListener((property, before, now) -> viewport.redrawMarks());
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
        for (LevelNode node : viewport.frame().nodes()) {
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

    Affine2D placeOf(TileLayerView layer) {
        LevelNode node = nodeOf(layer);
        return node == null ? Affine2D.IDENTITY : node.world();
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
                    layers.get(key), () -> new TileLayerView(session, state, textures, viewport::redraw));
            changed |= layer.follow(state, tilesets);
            next.put(key, layer);
        }
        changed |= next.size() != layers.size();
        layers = next;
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
        showPainted();
        listeners.forEach(Runnable::run);
        viewport.redrawMarks();
    }

    static boolean sharePalette(TileLayerView one, TileLayerView other) {
        return one.holdsNumbers() == other.holdsNumbers()
                && one.links().equals(other.links())
                && one.meanings().equals(other.meanings());
    }

    /** Painting stops when its panel is out of sight, so that no unseen tool has the pointer. */
    void setShown(boolean now) {
        shown = now;
        if (now) {
            tilesets.reload();
        } else {
            mode.set(TileToolMode.SELECT);
        }
        showPainted();
    }

    private void showPainted() {
        layers.values().forEach(layer -> layer.setPainted(shown && layer.equals(active)));
    }

    /** Selects a stamp, and also the brush unless the present tool already paints. */
    void paintWith(TileStamp next) {
        stamp.set(next);
        if (mode.get() == TileToolMode.SELECT
                || mode.get() == TileToolMode.ERASER
                || mode.get() == TileToolMode.PICKER) {
            mode.set(TileToolMode.BRUSH);
        }
    }

    /** Converts between a block as it is seen and as the active layer stores it, either way. */
    TileStamp asOnScreen(TileStamp block) {
        return active != null && active.isDrawnYUp() ? block.rowsReversed() : block;
    }

    void flipX() {
        change(TileStamp::flippedX);
    }

    void flipY() {
        change(TileStamp::flippedY);
    }

    void turn() {
        change(
                active != null && active.grid().kind == TileGrid.Kind.HEXAGONAL
                        ? TileStamp::turnedHexagons
                        : it -> asOnScreen(asOnScreen(it).turned()));
    }

    private void change(UnaryOperator<TileStamp> how) {
        if (active != null && !active.holdsNumbers()) {
            stamp.set(how.apply(stamp.get()));
        }
    }
}
