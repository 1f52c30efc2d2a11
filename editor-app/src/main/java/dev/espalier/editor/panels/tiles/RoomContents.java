package dev.espalier.editor.panels.tiles;

import dev.espalier.ecs.internal.inspect.viewport.LevelNode;
import dev.espalier.ecs.internal.inspect.viewport.ViewportFrame;
import dev.espalier.ecs.level.Shape;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What lies in one room of a frame: its layers, the folders that serve as layers of entities, and those entities. A room
 * is a rectangle that has layers as children, as an LDtk level is, or else an imported map, or else all that is in
 * neither.
 */
final class RoomContents {
    static final int WORLD = -1;

    private final ViewportFrame frame;
    private final List<LevelNode> nodes;
    private final int room;

    /** The nodes that are layers of cells, or have one below them. */
    private final BitSet withCells = new BitSet();

    private final BitSet rooms = new BitSet();

    /** Takes any entity of the room, or the room itself. */
    RoomContents(ViewportFrame frame, long entity) {
        this.frame = frame;
        nodes = frame.nodes();
        Set<Long> layers = frame.tiling().layers().stream()
                .map(layer -> layer.held().entity())
                .collect(Collectors.toSet());
        int found = WORLD;
        for (int i = nodes.size() - 1; i >= 0; i--) {
            LevelNode node = nodes.get(i);
            found = node.entity() == entity ? i : found;
            withCells.set(i, withCells.get(i) || layers.contains(node.entity()));
            rooms.set(i, rooms.get(i) || frame.tiling().marks().maps().contains(node.entity()));
            if (withCells.get(i) && node.parent() >= 0) {
                withCells.set(node.parent());
                Shape bounds = nodes.get(node.parent()).shape();
                if (layers.contains(node.entity()) && bounds != null && bounds.kind == Shape.Kind.RECTANGLE) {
                    rooms.set(node.parent());
                }
            }
        }
        while (found != WORLD && !rooms.get(found)) {
            found = nodes.get(found).parent();
        }
        room = found;
    }

    ViewportFrame frame() {
        return frame;
    }

    /** The room's index among the frame's nodes, or {@link #WORLD}. */
    int room() {
        return room;
    }

    /** The room's nodes, parents first, without itself and the rooms inside it. */
    IntStream members() {
        IntStream.Builder found = IntStream.builder();
        int end = room == WORLD ? nodes.size() : nodes.get(room).end();
        for (int i = room + 1; i < end; i = rooms.get(i) ? nodes.get(i).end() : i + 1) {
            if (!rooms.get(i)) {
                found.add(i);
            }
        }
        return found.build();
    }

    /** Those of these layers that are in the room. */
    List<TileLayerView> layers(List<TileLayerView> all) {
        Set<Long> inside = IntStream.concat(members(), room == WORLD ? IntStream.empty() : IntStream.of(room))
                .mapToObj(i -> nodes.get(i).entity())
                .collect(Collectors.toSet());
        return all.stream().filter(layer -> inside.contains(layer.entity())).toList();
    }

    boolean holdsCells(int index) {
        return withCells.get(index);
    }

    boolean isBackdrop(int index) {
        return frame.tiling().marks().backdrops().contains(nodes.get(index).entity());
    }

    /** Whether a node only groups others: it shows nothing itself, and either has no place or is a layer of a map. */
    boolean isFolder(int index) {
        LevelNode node = nodes.get(index);
        if (node.sprite() != null || node.shape() != null || node.mapped() != null) {
            return false;
        }
        boolean unmoved =
                node.pose() == null || (node.pose().x() == 0 && node.pose().y() == 0);
        return unmoved || (node.parent() == room && room != WORLD && node.end() > index + 1);
    }

    /** The entities that stand in the room, each without those that are part of it. */
    IntStream things() {
        IntStream.Builder found = IntStream.builder();
        int next = 0;
        for (int i : members().toArray()) {
            if (i >= next && !holdsCells(i) && !isFolder(i) && !isBackdrop(i)) {
                found.add(i);
                next = nodes.get(i).end();
            }
        }
        return found.build();
    }

    /** The folder or layer of this name, or else the room. */
    int folderNamed(@Nullable String name) {
        return members()
                .filter(i -> name != null && name.equals(nodes.get(i).name()) && (isFolder(i) || holdsCells(i)))
                .findFirst()
                .orElse(room);
    }
}
