package dev.espalier.editor.panels.tiles;

import dev.espalier.ecs.internal.inspect.viewport.LevelNode;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.ecs.level.Shape;
import dev.espalier.editor.panels.viewport.Viewport;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds the matching layer in each room. A room is an entity with a rectangle that has layers as its children, as an
 * LDtk level is, and layers with the same name count as the same layer.
 */
final class RoomLayers {
    /** A layer in its room. {@code place} leads from the layer's space to the world, and {@code toRoom} from there. */
    record Room(TileLayerView layer, Affine2D place, Affine2D toRoom, Shape bounds, int firstNode, int endNode) {
        boolean contains(double x, double y) {
            double across = toRoom.x(x, y) / bounds.width + bounds.pivotX;
            double down = toRoom.y(x, y) / bounds.height + bounds.pivotY;
            return across >= 0 && across < 1 && down >= 0 && down < 1;
        }

        boolean containsCell(int column, int row) {
            double x = layer.grid().centerX(column, row);
            double y = layer.grid().centerY(column, row);
            return contains(place.x(x, y), place.y(x, y));
        }
    }

    private final Viewport viewport;

    /** From the top down. */
    private final List<Room> rooms = new ArrayList<>();

    private @Nullable Room own;

    RoomLayers(TileLayerView layer, Collection<TileLayerView> all, Viewport viewport) {
        this.viewport = viewport;
        Map<Long, TileLayerView> namesakes = new HashMap<>();
        all.stream()
                .filter(it -> it.holdsNumbers() == layer.holdsNumbers()
                        && it.toString().equals(layer.toString()))
                .forEach(it -> namesakes.put(it.entity(), it));
        List<LevelNode> nodes = viewport.frame().nodes();
        for (int i = nodes.size() - 1; i >= 0; i--) {
            LevelNode node = nodes.get(i);
            TileLayerView found = namesakes.get(node.entity());
            LevelNode parent = found == null || node.parent() < 0 ? null : nodes.get(node.parent());
            Shape bounds = parent == null ? null : parent.shape();
            if (found != null && parent != null && bounds != null && bounds.kind == Shape.Kind.RECTANGLE) {
                Room room =
                        new Room(found, node.world(), parent.world().inverse(), bounds, node.parent(), parent.end());
                own = found.equals(layer) ? room : own;
                if (found.equals(layer) || !(viewport.isLocked(found.entity()) || found.isHidden())) {
                    rooms.add(room);
                }
            }
        }
        rooms.sort(Comparator.comparingInt((Room room) -> room.layer.order()).reversed());
    }

    /** The room of the layer that was asked about; null if it is in none. */
    @Nullable
    Room own() {
        return own;
    }

    /** The room at a point of the world, unless that is the layer's own or there is none. */
    @Nullable
    Room otherAt(double x, double y) {
        if (own == null || own.contains(x, y)) {
            return null;
        }
        return rooms.stream().filter(room -> room.contains(x, y)).findFirst().orElse(null);
    }

    /** The layer of the room that is or holds an entity; null if there is none. */
    @Nullable
    TileLayerView around(long entity) {
        List<LevelNode> nodes = viewport.frame().nodes();
        return rooms.stream()
                .filter(room -> own != null
                        && nodes.subList(room.firstNode, room.endNode).stream()
                                .anyMatch(node -> node.entity() == entity))
                .map(Room::layer)
                .findFirst()
                .orElse(null);
    }
}
