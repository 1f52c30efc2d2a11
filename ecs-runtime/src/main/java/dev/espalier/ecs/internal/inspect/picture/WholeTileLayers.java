package dev.espalier.ecs.internal.inspect.picture;

import dev.espalier.ecs.internal.level.geometry.Affine2D;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A client's copies of a game's tile layers, with which it adds to a frame the tiles that the game's camera has culled.
 * The frame's own tiles stay, since only they are animated. For one thread at a time.
 */
public final class WholeTileLayers {
    private static final class Held {
        final int revision;
        final DrawnFrame tiles;
        private List<DrawnShapes> strips = List.of();
        private int tint;
        private int owner;
        private final List<WindowBox> bounds;

        Held(int revision, DrawnFrame tiles) {
            this.revision = revision;
            this.tiles = tiles;
            bounds = tiles.batches().stream()
                    .map(strip -> boundsOf(strip.shapes()))
                    .toList();
        }

        /** The same objects from frame to frame, so that a painter can keep what it has worked out about them. */
        List<DrawnShapes> strips(int newTint, int newOwner) {
            if (strips.isEmpty() || newTint != tint || newOwner != owner) {
                tint = newTint;
                owner = newOwner;
                strips = tiles.batches().stream()
                        .map(strip -> strip.shapes().select(tile -> true, newTint, none -> newOwner))
                        .toList();
            }
            return strips;
        }
    }

    /** A part of the window that is too small for two tiles to have their centres in it. */
    private record Spot(long x, long y) {}

    private final Map<Integer, Held> held = new HashMap<>();

    /** The frame's layers that must be fetched with {@code game.tiles}. Forgets those that the frame lacks. */
    public List<DrawnTileLayer> missing(DrawnFrame frame) {
        Map<Integer, DrawnTileLayer> layers = new LinkedHashMap<>();
        frame.tileLayers().forEach(layer -> layers.put(layer.id(), layer));
        held.keySet().retainAll(layers.keySet());
        return layers.values().stream()
                .filter(layer -> !held.containsKey(layer.id()) || held.get(layer.id()).revision != layer.revision())
                .toList();
    }

    public void put(DrawnTileLayer layer, DrawnFrame tiles) {
        held.put(layer.id(), new Held(layer.revision(), tiles));
    }

    /** The frame with more batches, so an index of one of its own may have grown. Each layer's owner is added too. */
    public DrawnFrame complete(DrawnFrame frame) {
        if (held.isEmpty()) {
            return frame;
        }
        // The layers' owners come first, so that their numbers stay the same from frame to frame.
        int added = frame.tileLayers().size();
        List<DrawOwner> owners = new ArrayList<>();
        frame.tileLayers().forEach(layer -> owners.add(new DrawOwner(0, null, null, layer.id(), null)));
        owners.addAll(frame.owners());
        List<DrawBatch> batches = new ArrayList<>();
        Set<String> unreplayed = new LinkedHashSet<>(frame.unreplayed());
        int next = 0;
        for (int index = 0; index <= frame.batches().size(); index++) {
            for (; next < added && frame.tileLayers().get(next).batch() <= index; next++) {
                DrawnTileLayer layer = frame.tileLayers().get(next);
                Held whole = held.get(layer.id());
                if (whole != null) {
                    addCulled(frame, layer, whole, next, batches);
                    unreplayed.addAll(whole.tiles.unreplayed());
                }
            }
            if (index < frame.batches().size()) {
                DrawBatch batch = frame.batches().get(index);
                DrawnShapes shapes = batch.shapes().withOwnersShifted(added);
                batches.add(batch.with(batch.layer(), batch.camera(), batch.scissor(), shapes));
            }
        }
        return new DrawnFrame(
                frame.width(),
                frame.height(),
                frame.clearColor(),
                frame.camera(),
                batches,
                owners,
                frame.tileLayers(),
                List.copyOf(unreplayed));
    }

    private static void addCulled(DrawnFrame frame, DrawnTileLayer layer, Held whole, int owner, List<DrawBatch> into) {
        List<DrawnShapes> strips = whole.strips(layer.tint(), owner);
        DrawnTiles drawn = strips.isEmpty() ? null : new DrawnTiles(frame, layer, strips.get(0));
        for (int index = 0; drawn != null && index < strips.size(); index++) {
            DrawnShapes strip = strips.get(index);
            DrawnShapes culled = drawn.mayOverlap(whole.bounds.get(index))
                    ? strip.select(tile -> !drawn.has(strip.x(tile, 0), strip.y(tile, 0)), -1, same -> same)
                    : strip;
            if (culled.count() > 0) {
                into.add(whole.tiles.batches().get(index).with(DrawBatch.Layer.WORLD, layer.camera(), null, culled));
            }
        }
    }

    /** Around the first corners, with a margin so that it is never empty. */
    private static WindowBox boundsOf(DrawnShapes strip) {
        DoubleSummaryStatistics x = new DoubleSummaryStatistics();
        DoubleSummaryStatistics y = new DoubleSummaryStatistics();
        for (int tile = 0; tile < strip.count(); tile++) {
            x.accept(strip.x(tile, 0));
            y.accept(strip.y(tile, 0));
        }
        return new WindowBox(x.getMin(), y.getMin(), x.getMax() - x.getMin(), y.getMax() - y.getMin());
    }

    /** Where a layer's tiles in a frame have their first corners, in the whole layer's units. */
    private static final class DrawnTiles {
        private final Set<Spot> spots = new HashSet<>();
        private final DoubleSummaryStatistics xs = new DoubleSummaryStatistics();
        private final DoubleSummaryStatistics ys = new DoubleSummaryStatistics();
        private final double side;

        DrawnTiles(DrawnFrame frame, DrawnTileLayer layer, DrawnShapes sample) {
            side = Math.abs(sample.x(0, 2) - sample.x(0, 0)) / 64;
            Affine2D fromWindow = layer.camera().toWindow().inverse();
            for (DrawBatch batch : frame.batches()) {
                Affine2D toLayer = fromWindow.times(batch.camera().toWindow());
                DrawnShapes shapes = batch.shapes();
                for (int tile = 0; tile < shapes.count(); tile++) {
                    if (frame.ownerOf(batch, tile).tileLayer() == layer.id()) {
                        add(
                                toLayer.x(shapes.x(tile, 0), shapes.y(tile, 0)),
                                toLayer.y(shapes.x(tile, 0), shapes.y(tile, 0)));
                    }
                }
            }
        }

        /** Rounding differs between the two copies of a tile, so it marks each spot that it nearly lies in. */
        private void add(double x, double y) {
            xs.accept(x);
            ys.accept(y);
            for (int corner = 0; corner < 4; corner++) {
                spots.add(spotOf(x + (corner % 2 - 0.5) * side, y + ((corner >> 1) - 0.5) * side));
            }
        }

        private Spot spotOf(double x, double y) {
            return new Spot(Math.round(x / side), Math.round(y / side));
        }

        boolean has(double x, double y) {
            return spots.contains(spotOf(x, y));
        }

        boolean mayOverlap(WindowBox box) {
            return box.x() <= xs.getMax() + side
                    && box.x() + box.width() >= xs.getMin() - side
                    && box.y() <= ys.getMax() + side
                    && box.y() + box.height() >= ys.getMin() - side;
        }
    }
}
