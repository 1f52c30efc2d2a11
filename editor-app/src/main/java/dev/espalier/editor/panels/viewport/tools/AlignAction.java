package dev.espalier.editor.panels.viewport.tools;

import dev.espalier.ecs.internal.inspect.viewport.LevelNode;
import dev.espalier.editor.panels.viewport.arrange.ArrangeChange;
import dev.espalier.editor.panels.viewport.arrange.DraggedEntity;
import dev.espalier.editor.panels.viewport.render.BoundingRect;
import dev.espalier.editor.panels.viewport.render.FrameLayout;
import dev.espalier.editor.panels.viewport.render.ViewportFigure;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Aligns or distributes the selected entities, by the extent of each with its descendants. */
public enum AlignAction {
    LEFT("Align Left Edges", true, 0),
    CENTRE("Align Centres Horizontally", true, 0.5),
    RIGHT("Align Right Edges", true, 1),
    TOP("Align Top Edges", false, 0),
    MIDDLE("Align Centres Vertically", false, 0.5),
    BOTTOM("Align Bottom Edges", false, 1),
    ACROSS("Distribute Horizontally", true, Double.NaN),
    DOWN("Distribute Vertically", false, Double.NaN);

    /** Entities that move together, and the range of the axis that they cover. */
    private record Piece(List<DraggedEntity> held, double low, double high) {}

    public final String title;
    private final boolean horizontal;
    private final double share;

    AlignAction(String title, boolean horizontal, double share) {
        this.title = title;
        this.horizontal = horizontal;
        this.share = share;
    }

    /** The minimum number of entities that it needs. */
    public int minCount() {
        return Double.isNaN(share) ? 3 : 2;
    }

    /** Says whether there were enough things. Top and bottom are as on screen. */
    public boolean apply(ArrangeChange change, FrameLayout drawing, boolean yUp) {
        List<Piece> pieces = pieces(change, drawing);
        if (pieces.size() < minCount()) {
            return false;
        }
        double low = pieces.stream().mapToDouble(Piece::low).min().orElseThrow();
        double high = pieces.stream().mapToDouble(Piece::high).max().orElseThrow();
        if (Double.isNaN(share)) {
            double gap = (high
                            - low
                            - pieces.stream()
                                    .mapToDouble(piece -> piece.high - piece.low)
                                    .sum())
                    / (pieces.size() - 1);
            double next = low;
            for (Piece piece : pieces) {
                shift(piece, next - piece.low);
                next += piece.high - piece.low + gap;
            }
        } else {
            double part = yUp && !horizontal ? 1 - share : share;
            pieces.forEach(
                    piece -> shift(piece, low + part * (high - low) - piece.low - part * (piece.high - piece.low)));
        }
        return true;
    }

    private void shift(Piece piece, double distance) {
        if (Math.abs(distance) > 1e-7) {
            piece.held.forEach(one -> one.shift(horizontal ? distance : 0, horizontal ? 0 : distance));
        }
    }

    /** In the order of their middles. */
    private List<Piece> pieces(ArrangeChange change, FrameLayout drawing) {
        Map<Long, Integer> groups = new HashMap<>();
        change.held().stream().filter(one -> one.node() != null).forEach(one -> groups.put(one.entity(), one.group()));
        for (LevelNode node : drawing.frame().nodes()) {
            Integer above = node.followsParent()
                    ? groups.get(drawing.node(node.parent()).entity())
                    : null;
            if (above != null) {
                groups.putIfAbsent(node.entity(), above);
            }
        }
        Map<Integer, BoundingRect> extents = new HashMap<>();
        for (ViewportFigure figure : drawing.figures()) {
            Integer group = groups.get(drawing.node(figure.node()).entity());
            if (group != null) {
                extents.merge(group, figure.bounds(), BoundingRect::union);
            }
        }
        List<Piece> pieces = new ArrayList<>();
        change.held().stream()
                .collect(Collectors.groupingBy(DraggedEntity::group, TreeMap::new, Collectors.toList()))
                .forEach((group, held) -> {
                    BoundingRect origins = held.stream()
                            .map(one -> BoundingRect.at(
                                    one.world().tx(), one.world().ty()))
                            .reduce(BoundingRect.EMPTY, BoundingRect::union);
                    BoundingRect box = extents.getOrDefault(group, origins);
                    pieces.add(
                            horizontal
                                    ? new Piece(held, box.left(), box.right())
                                    : new Piece(held, box.top(), box.bottom()));
                });
        pieces.sort(Comparator.comparingDouble(piece -> piece.low + piece.high));
        return pieces;
    }
}
