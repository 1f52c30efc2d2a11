package dev.espalier.editor.viewport;

import dev.espalier.ecs.internal.geometry.Affine;
import dev.espalier.ecs.internal.viewport.Dots;
import dev.espalier.ecs.internal.viewport.Frame;
import dev.espalier.ecs.internal.viewport.LevelNode;
import dev.espalier.ecs.internal.viewport.NumericType;
import dev.espalier.ecs.internal.viewport.PositionFields;
import dev.espalier.ecs.level.Transform2D;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.reflect.internal.tree.Handles;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One drag: where the entities started, the edits that put them at the pointer, and how that will look. */
final class Move {
    /** Values change in the largest round step that moves a thing by no more than this on screen. */
    private static final double STEP_PIXELS = 5;

    private static final FieldPath X = FieldPath.root().key("x");
    private static final FieldPath Y = FieldPath.root().key("y");

    /** One of the two fields of a position. */
    private record Axis(FieldPath path, Kind.Scalar kind, double start) {
        /** The field's value after a change, which is rounded so that files are not filled with noise. */
        double after(double change, int decimals) {
            BigDecimal from =
                    new BigDecimal(kind == Kind.Scalar.FLOAT ? Float.toString((float) start) : Double.toString(start));
            BigDecimal sum =
                    from.add(BigDecimal.valueOf(change).setScale(isWhole() ? 0 : decimals, RoundingMode.HALF_UP));
            return kind == Kind.Scalar.FLOAT ? sum.floatValue() : sum.doubleValue();
        }

        /** An undeclared field's kind was judged by another entity, so this one's own value must agree. */
        private boolean isWhole() {
            return kind != Kind.Scalar.FLOAT && kind != Kind.Scalar.DOUBLE && start == Math.rint(start);
        }

        Value value(double number) {
            return isWhole()
                    ? Value.of((long) number)
                    : kind == Kind.Scalar.FLOAT ? Value.of((float) number) : Value.of(number);
        }
    }

    /** One position that the drag writes, and its newest value. */
    private static final class Mover {
        final long entity;
        final String component;
        final Axis xAxis;
        final Axis yAxis;
        final Affine space;
        final boolean adds;
        double x;
        double y;

        Mover(long entity, String component, Axis xAxis, Axis yAxis, Affine space, boolean adds) {
            this.entity = entity;
            this.component = component;
            this.xAxis = xAxis;
            this.yAxis = yAxis;
            this.space = space;
            this.adds = adds;
            x = xAxis.start;
            y = yAxis.start;
        }
    }

    private final Map<Long, Mover> nodes = new HashMap<>();
    private final List<Mover> dots = new ArrayList<>();
    private final List<Mover> all = new ArrayList<>();
    private final @Nullable PositionFields position;

    /** Takes hold of the chosen entities. One below another that moves is carried along, and not written. */
    Move(Frame frame, Chosen chosen) {
        position = frame.position();
        int next = chosen.nodes().nextSetBit(0);
        while (next >= 0) {
            LevelNode node = frame.nodes().get(next);
            next = chosen.nodes().nextSetBit(hold(frame, node) ? node.end() : next + 1);
        }
        NumericType type = position == null ? null : frame.type(position.type());
        if (position != null && type != null) {
            for (int dot : chosen.dots().stream().toArray()) {
                hold(frame.dots(), dot, position, type);
            }
        }
    }

    private boolean hold(Frame frame, LevelNode node) {
        Affine space = spaceOf(frame, node);
        Transform2D local = node.transform();
        String type = frame.transformType();
        if (type == null || !node.world().isFinite() || !space.inverse().isFinite()) {
            return false;
        }
        Axis x = new Axis(X, Kind.Scalar.FLOAT, local == null ? 0 : local.x);
        Axis y = new Axis(Y, Kind.Scalar.FLOAT, local == null ? 0 : local.y);
        // A sprite or a shape with no position of any kind gains a Transform2D; a mere folder does not.
        if (local == null && (!node.isPlaced() || frame.dots().find(node.entity()) >= 0)) {
            return false;
        }
        Mover mover = new Mover(node.entity(), type, x, y, space, local == null);
        nodes.put(node.entity(), mover);
        all.add(mover);
        return true;
    }

    private void hold(Dots from, int dot, PositionFields fields, NumericType type) {
        if (Camera.REACH.contains(from.x(dot), from.y(dot))) {
            Axis x = new Axis(fields.x(), type.fields().getOrDefault(fields.x(), Kind.Scalar.DOUBLE), from.x(dot));
            Axis y = new Axis(fields.y(), type.fields().getOrDefault(fields.y(), Kind.Scalar.DOUBLE), from.y(dot));
            Mover mover = new Mover(from.entity(dot), fields.type(), x, y, Affine.IDENTITY, false);
            dots.add(mover);
            all.add(mover);
        }
    }

    /** How many positions it writes. */
    int size() {
        return all.size();
    }

    /** Puts everything this far from its start, in world units, as finely as this zoom lets one see. */
    void offset(double dx, double dy, double zoom) {
        for (Mover mover : all) {
            Affine back = mover.space.inverse();
            int decimals = (int) Math.max(0, -Math.floor(Math.log10(STEP_PIXELS / (zoom * mover.space.stretch()))));
            mover.x = mover.xAxis.after(back.xx() * dx + back.xy() * dy, decimals);
            mover.y = mover.yAxis.after(back.yx() * dx + back.yy() * dy, decimals);
        }
    }

    List<Edit> edits() {
        List<Edit> edits = new ArrayList<>();
        for (Mover mover : all) {
            String entity = Handles.text(mover.entity);
            Value x = mover.xAxis.value(mover.x);
            Value y = mover.yAxis.value(mover.y);
            if (mover.adds) {
                edits.add(Edit.put(
                        entity,
                        mover.component,
                        Value.struct().put("x", x).put("y", y).build()));
            } else {
                edits.add(Edit.set(entity, mover.component, mover.xAxis.path, x));
                edits.add(Edit.set(entity, mover.component, mover.yAxis.path, y));
            }
        }
        return edits;
    }

    /** Whether a frame shows every entity that it still has where the drag last put it. */
    boolean hasLanded(Frame frame) {
        return frame.nodes().stream().noneMatch(this::lags)
                && dots.stream().noneMatch(mover -> lagging(frame, mover) >= 0);
    }

    private boolean lags(LevelNode node) {
        Mover mover = nodes.get(node.entity());
        Transform2D local = node.transform();
        return mover != null && (local == null || local.x != mover.x || local.y != mover.y);
    }

    /** The mover's dot if that is somewhere else, or -1. */
    private int lagging(Frame frame, Mover mover) {
        Dots real = frame.dots();
        int dot = Objects.equals(position, frame.position()) ? real.find(mover.entity) : -1;
        return dot >= 0 && (real.x(dot) != mover.x || real.y(dot) != mover.y) ? dot : -1;
    }

    /** The frame as it will be once the edits land. */
    Frame preview(Frame frame) {
        List<LevelNode> real = frame.nodes();
        List<LevelNode> movedNodes = new ArrayList<>(real);
        for (int i = 0; i < real.size() && !nodes.isEmpty(); i++) {
            LevelNode node = real.get(i);
            Mover mover = nodes.get(node.entity());
            if (mover != null) {
                Affine space = spaceOf(frame, node);
                double dx = space.x(mover.x, mover.y) - node.world().tx();
                double dy = space.y(mover.x, mover.y) - node.world().ty();
                for (int below = i; below < node.end(); below++) {
                    movedNodes.set(below, real.get(below).shifted(dx, dy));
                }
            }
        }
        Dots movedDots = dots.isEmpty() ? frame.dots() : frame.dots().copy();
        for (Mover mover : dots) {
            int dot = lagging(frame, mover);
            if (dot >= 0) {
                movedDots.move(dot, mover.x, mover.y);
            }
        }
        return frame.with(movedNodes, movedDots);
    }

    /** The space that a node's x and y are measured in. */
    private static Affine spaceOf(Frame frame, LevelNode node) {
        return node.parent() < 0
                ? Affine.IDENTITY
                : frame.nodes().get(node.parent()).world();
    }
}
