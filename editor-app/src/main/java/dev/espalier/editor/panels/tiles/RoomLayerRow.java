package dev.espalier.editor.panels.tiles;

import dev.espalier.ecs.internal.inspect.viewport.LevelNode;
import dev.espalier.ecs.internal.inspect.viewport.MappedAspects;
import dev.espalier.ecs.internal.inspect.viewport.ViewportFrame;
import dev.espalier.ecs.level.Shape;
import dev.espalier.ecs.level.Sprite;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One line of the Layers panel: a layer of cells, an image, or some entities.
 *
 * @param entities the tops of what it stands for
 * @param nodes all that it stands for, in the frame that it was read from
 * @param parts the components that are drawn
 */
record RoomLayerRow(
        String name, Kind kind, @Nullable TileLayerView layer, List<Long> entities, BitSet nodes, List<Part> parts) {
    enum Kind {
        TILES,
        NUMBERS,
        IMAGE,
        ENTITIES
    }

    /** A component with the fields {@code order}, {@code opacity} and {@code visible}. */
    record Part(long entity, String component, int order, double opacity, boolean visible) {
        Edit set(String field, Value value) {
            return Edit.set(HandleBits.text(entity), component, FieldPath.root().key(field), value);
        }
    }

    /** Stays the same from frame to frame. */
    record Key(long entity, Kind kind) {}

    Key key() {
        return new Key(name.equals(LOOSE) && layer == null ? HandleBits.NONE : entities.get(0), kind);
    }

    /** The name of the row for the entities that are in no folder. */
    private static final String LOOSE = "Other entities";

    double opacity() {
        return parts.stream().mapToDouble(Part::opacity).max().orElse(1);
    }

    /** As it is stored, whatever this user has hidden. */
    boolean isVisible() {
        return parts.isEmpty() || parts.stream().anyMatch(Part::visible);
    }

    IntSummaryStatistics orders() {
        return parts.stream().mapToInt(Part::order).summaryStatistics();
    }

    /** A room's rows, from the top down. */
    static List<RoomLayerRow> of(RoomContents room, List<TileLayerView> allLayers) {
        List<LevelNode> nodes = room.frame().nodes();
        Map<Long, List<TileLayerView>> layers =
                room.layers(allLayers).stream().collect(Collectors.groupingBy(TileLayerView::entity));
        List<RoomLayerRow> rows = new ArrayList<>();
        List<Integer> loose = new ArrayList<>();
        int next = 0;
        for (int i : IntStream.concat(IntStream.of(room.room()), room.members()).toArray()) {
            if (i < next) {
                continue;
            }
            LevelNode node = nodes.get(i);
            for (TileLayerView layer : layers.getOrDefault(node.entity(), List.of())) {
                rows.add(ofLayer(layer, i));
            }
            if (i != room.room() && !room.holdsCells(i)) {
                next = node.end();
                String name = Objects.requireNonNullElse(node.name(), HandleBits.text(node.entity()));
                if (room.isBackdrop(i)) {
                    rows.add(ofEntities(name, Kind.IMAGE, room.frame(), List.of(i)));
                } else if (room.isFolder(i)) {
                    rows.add(ofEntities(name, Kind.ENTITIES, room.frame(), List.of(i)));
                } else {
                    loose.add(i);
                }
            }
        }
        if (!loose.isEmpty()) {
            rows.add(ofEntities(LOOSE, Kind.ENTITIES, room.frame(), loose));
        }
        // A folder that draws nothing lies over the row before it.
        IdentityHashMap<RoomLayerRow, Integer> heights = new IdentityHashMap<>();
        int height = Integer.MIN_VALUE;
        for (RoomLayerRow row : rows) {
            height = row.parts.isEmpty() ? height : row.orders().getMin();
            heights.put(row, height);
        }
        rows.sort(Comparator.comparingInt((RoomLayerRow row) -> Objects.requireNonNull(heights.get(row)))
                .thenComparingInt(row -> row.nodes.nextSetBit(0)));
        Collections.reverse(rows);
        return rows;
    }

    private static RoomLayerRow ofLayer(TileLayerView layer, int index) {
        BitSet nodes = new BitSet();
        nodes.set(index);
        Part part = new Part(
                layer.entity(), layer.state().held().type(), layer.order(), layer.opacity(), layer.isStoredVisible());
        return new RoomLayerRow(
                layer.toString(),
                layer.holdsNumbers() ? Kind.NUMBERS : Kind.TILES,
                layer,
                List.of(layer.entity()),
                nodes,
                List.of(part));
    }

    private static RoomLayerRow ofEntities(String name, Kind kind, ViewportFrame frame, List<Integer> tops) {
        BitSet nodes = new BitSet();
        tops.forEach(top -> nodes.set(top, frame.nodes().get(top).end()));
        List<Part> parts = new ArrayList<>();
        String sprites = frame.standard().sprite();
        String shapes = frame.standard().shape();
        nodes.stream().mapToObj(frame.nodes()::get).forEach(node -> {
            MappedAspects mapped = node.mapped();
            Sprite sprite = mapped != null && mapped.hasSprite() ? null : node.sprite();
            Shape shape = mapped != null && mapped.hasShape() ? null : node.shape();
            if (sprite != null && sprites != null) {
                parts.add(new Part(node.entity(), sprites, sprite.order, sprite.opacity, sprite.visible));
            }
            if (shape != null && shapes != null) {
                parts.add(new Part(node.entity(), shapes, shape.order, shape.opacity, shape.visible));
            }
        });
        return new RoomLayerRow(
                name,
                kind,
                null,
                tops.stream().map(top -> frame.nodes().get(top).entity()).toList(),
                nodes,
                parts);
    }

    /**
     * The edits that draw a room's rows in another sequence. Both lists run from the top down. The rows take over each
     * other's orders, so that what is not between the moved ones stays as it is.
     */
    static List<Edit> restack(List<RoomLayerRow> before, List<RoomLayerRow> after) {
        List<RoomLayerRow> old =
                before.stream().filter(row -> !row.parts.isEmpty()).toList();
        List<RoomLayerRow> rows =
                after.stream().filter(row -> !row.parts.isEmpty()).toList();
        List<Edit> edits = new ArrayList<>();
        RoomLayerRow below = null;
        int top = 0;
        boolean changed = false;
        for (int i = rows.size() - 1; i >= 0; i--) {
            RoomLayerRow row = rows.get(i);
            changed |= !row.key().equals(old.get(i).key());
            int lowest = old.get(i).orders().getMin();
            if (changed && below != null) {
                // At an equal order, the later of two entities in the hierarchy is on top.
                lowest = Math.max(lowest, top + (row.nodes.nextSetBit(0) >= below.nodes.length() ? 0 : 1));
            }
            int change = lowest - row.orders().getMin();
            if (change != 0) {
                row.parts.forEach(part -> edits.add(part.set("order", Value.of(part.order + change))));
            }
            top = row.orders().getMax() + change;
            below = row;
        }
        return edits;
    }
}
