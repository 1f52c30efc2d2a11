package dev.espalier.editor.arrange;

import dev.espalier.ecs.internal.geometry.Affine;
import dev.espalier.ecs.internal.viewport.Aspect;
import dev.espalier.ecs.internal.viewport.Frame;
import dev.espalier.ecs.internal.viewport.LevelNode;
import dev.espalier.ecs.internal.viewport.Mapped;
import dev.espalier.ecs.internal.viewport.NumericType;
import dev.espalier.ecs.internal.viewport.Pose;
import dev.espalier.ecs.internal.viewport.PositionFields;
import dev.espalier.ecs.internal.viewport.Slot;
import dev.espalier.ecs.internal.viewport.Vertices;
import dev.espalier.ecs.level.Shape;
import dev.espalier.ecs.level.Sprite;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.reflect.internal.tree.Handles;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An entity that is being dragged: where it started, where each of its aspects is stored, and their new values. */
public final class Held {
    /** Enough for a 64th of a unit, and few enough to drop the noise of arithmetic. */
    public static final int EXACT = 6;

    private final long entity;
    private final int group;
    private final Map<Aspect, Slot> slots;
    private final Pose start;
    private final Affine space;
    private final @Nullable LevelNode node;
    private final Map<Aspect, Double> numbers = new EnumMap<>(Aspect.class);
    private @Nullable Value points;

    private Held(long entity, int group, Map<Aspect, Slot> slots, Pose start, Affine space, @Nullable LevelNode node) {
        this.entity = entity;
        this.group = group;
        this.slots = slots;
        this.start = start;
        this.space = space;
        this.node = node;
    }

    /** Returns null for an entity that has no position, or whose parent is flat. */
    public static @Nullable Held of(Frame frame, LevelNode node, int group) {
        Pose start = Objects.requireNonNullElse(node.pose(), Pose.ORIGIN);
        Affine space = start.absolute() ? Affine.IDENTITY : frame.above(node);
        return node.world().isFinite() && space.inverse().isFinite()
                ? new Held(node.entity(), group, slotsOf(frame, node), start, space, node)
                : null;
    }

    private static Map<Aspect, Slot> slotsOf(Frame frame, LevelNode node) {
        Mapped mapped = node.mapped();
        Map<Aspect, Slot> slots = new EnumMap<>(Aspect.class);
        slots.putAll(mapped == null ? Map.of() : mapped.slots());
        String transform = frame.standard().transform();
        // A sprite or a shape with no position of any kind gains a Transform2D; a mere folder does not.
        boolean gains = mapped == null && node.isPlaced() && frame.dots().find(node.entity()) < 0;
        if (transform != null && (node.transform() != null || gains)) {
            Pose.ASPECTS.forEach(aspect -> slots.put(aspect, Slot.standard(transform, aspect)));
        }
        String shape = frame.standard().shape();
        if (shape != null && (mapped == null || !mapped.hasShape())) {
            if (Looks.isBox(node.shape())) {
                List.of(Aspect.WIDTH, Aspect.HEIGHT).forEach(aspect -> slots.put(aspect, Slot.standard(shape, aspect)));
            } else if (Looks.hasPoints(node.shape())) {
                slots.put(Aspect.PATH, new Slot(shape, FieldPath.root().key("points"), Kind.Scalar.FLOAT, 1));
            }
        }
        return slots;
    }

    static @Nullable Held ofDot(Frame frame, int dot) {
        PositionFields fields = frame.position();
        NumericType type = fields == null ? null : frame.type(fields.type());
        double x = frame.dots().x(dot);
        double y = frame.dots().y(dot);
        if (fields == null || type == null || !Double.isFinite(x + y)) {
            return null;
        }
        Map<Aspect, Slot> slots =
                new EnumMap<>(Map.of(Aspect.X, slot(type, fields.x(), x), Aspect.Y, slot(type, fields.y(), y)));
        return new Held(
                frame.dots().entity(dot), -1 - dot, slots, new Pose(x, y, 0, 1, 1, true), Affine.IDENTITY, null);
    }

    /** An undeclared field's kind was judged by another entity, so this one's own value must agree. */
    private static Slot slot(NumericType type, FieldPath path, double now) {
        Slot slot = new Slot(type.name(), path, type.fields().getOrDefault(path, Kind.Scalar.DOUBLE), 1);
        return slot.isWhole() && now != Math.rint(now) ? new Slot(type.name(), path, Kind.Scalar.DOUBLE, 1) : slot;
    }

    public long entity() {
        return entity;
    }

    /** The index of the selected node that it moves with (itself or a folder). For a dot, -1 minus its index. */
    public int group() {
        return group;
    }

    /** Null for a dot. */
    public @Nullable LevelNode node() {
        return node;
    }

    public Pose start() {
        return start;
    }

    /** The transform from its own space to the world's, at the start of the drag. */
    public Affine world() {
        return Pose.below(space, start);
    }

    public boolean has(Aspect aspect) {
        return slots.containsKey(aspect);
    }

    /** Whether one field stores both aspects. */
    public boolean shares(Aspect first, Aspect second) {
        return has(first) && Objects.equals(slots.get(first), slots.get(second));
    }

    /** What a part of its pose, its width or its height was at the start. */
    public double before(Aspect aspect) {
        return node == null || Pose.ASPECTS.contains(aspect) ? start.get(aspect) : read(node, aspect);
    }

    /** The new value of that aspect. */
    public double after(Aspect aspect) {
        return numbers.containsKey(aspect) ? numbers.get(aspect) : before(aspect);
    }

    private static double read(LevelNode node, Aspect aspect) {
        Shape shape = node.shape();
        Sprite sprite = node.sprite();
        if (Pose.ASPECTS.contains(aspect)) {
            return node.pose() == null ? Double.NaN : node.pose().get(aspect);
        } else if (shape != null && Looks.isBox(shape)) {
            return aspect == Aspect.WIDTH ? shape.width : shape.height;
        }
        return sprite == null ? 0 : aspect == Aspect.WIDTH ? sprite.width : sprite.height;
    }

    /** Sets an aspect, if it has it, to the nearest round number that its field can hold. */
    public void set(Aspect aspect, double number, int decimals) {
        Slot slot = slots.get(aspect);
        if (slot != null && Double.isFinite(number)) {
            numbers.put(aspect, slot.fit(round(number, decimals)));
        }
    }

    public static double round(double number, int decimals) {
        return BigDecimal.valueOf(number)
                .setScale(decimals, RoundingMode.HALF_UP)
                .doubleValue();
    }

    /** Puts its origin at a point of the world. */
    public void moveTo(double x, double y, int decimals) {
        Affine back = space.inverse();
        set(Aspect.X, back.x(x, y), decimals);
        set(Aspect.Y, back.y(x, y), decimals);
    }

    /** Puts it exactly this far from its start, in the world. */
    public void shift(double dx, double dy) {
        moveTo(world().tx() + dx, world().ty() + dy, EXACT);
    }

    /** Moves it about this far from its start. Its fields change in round units no larger than a world step. */
    public void shiftRoundly(double dx, double dy, double step) {
        Affine back = space.inverse();
        int decimals = decimalsFor(step / space.stretch());
        add(Aspect.X, round(back.xx() * dx + back.xy() * dy, decimals));
        add(Aspect.Y, round(back.yx() * dx + back.yy() * dy, decimals));
    }

    public static int decimalsFor(double step) {
        return (int) Math.max(0, Math.min(15, -Math.floor(Math.log10(step))));
    }

    /** Adds in decimal, so that 0.1 and 0.2 make 0.3. */
    private void add(Aspect aspect, double change) {
        Slot slot = slots.get(aspect);
        if (slot != null) {
            double from = start.get(aspect);
            BigDecimal exact = new BigDecimal(
                    slot.kind() == Kind.Scalar.FLOAT ? Float.toString((float) from) : Double.toString(from));
            numbers.put(aspect, slot.fit(exact.add(BigDecimal.valueOf(change)).doubleValue()));
        }
    }

    /** Rotates it this far from its start, measured in world space. */
    public void turn(double degrees) {
        set(Aspect.ROTATION, Math.IEEEremainder(start.rotation() + Math.signum(space.determinant()) * degrees, 360), 3);
    }

    /** The smallest step that changes its position. */
    public double leastStep() {
        Slot slot = slots.get(Aspect.X);
        return slot != null && slot.isWhole() ? 1 : 0;
    }

    /** Its path or polygon as it is stored; null if it has none. */
    public @Nullable Outline outline() {
        Slot slot = pointsSlot();
        if (node == null || slot == null || node.shape() == null) {
            return null;
        }
        return node.mapped() != null && node.mapped().hasShape()
                ? new Outline(slot, node.mapped().points().asList())
                : Outline.of(slot, node.shape().points);
    }

    private @Nullable Slot pointsSlot() {
        return slots.getOrDefault(Aspect.PATH, slots.get(Aspect.POLYGON));
    }

    public void set(Outline outline) {
        points = Value.items(outline.items());
    }

    void addEdits(List<Edit> edits) {
        Map<Aspect, Double> rest = new EnumMap<>(numbers);
        Slot x = slots.get(Aspect.X);
        if (node != null
                && node.transform() == null
                && node.mapped() == null
                && x != null
                && !Collections.disjoint(numbers.keySet(), Pose.ASPECTS)) {
            Value.Struct.Builder gained = Value.struct();
            Pose.ASPECTS.forEach(aspect -> gained.put(aspect.key(), x.value(after(aspect))));
            edits.add(Edit.put(Handles.text(entity), x.component(), gained.build()));
            Pose.ASPECTS.forEach(rest::remove);
        }
        Set<Slot> written = new HashSet<>();
        rest.forEach((aspect, number) -> {
            Slot slot = Objects.requireNonNull(slots.get(aspect));
            if (written.add(slot)) {
                edits.add(slot.set(entity, number));
            }
        });
        Slot list = pointsSlot();
        if (points != null && list != null) {
            edits.add(Edit.set(Handles.text(entity), list.component(), list.path(), points));
        }
    }

    boolean isAt(LevelNode real) {
        Shape shape = real.shape();
        return numbers.entrySet().stream()
                        .allMatch(each -> (float) read(real, each.getKey())
                                == each.getValue().floatValue())
                && (points == null || (shape != null && shape.points.equals(Vertices.of(points))));
    }

    /** A node as it will be, under its parent as that will be. */
    LevelNode preview(LevelNode real, Affine above) {
        Pose pose = Collections.disjoint(numbers.keySet(), Pose.ASPECTS)
                ? real.pose()
                : Objects.requireNonNullElse(real.pose(), start).with(numbers);
        Shape shape = real.shape();
        Sprite sprite = real.sprite();
        Mapped mapped = real.mapped();
        if (points != null && shape != null) {
            shape = Looks.reshaped(shape, shape.width, shape.height, Vertices.of(points));
            mapped = mapped == null ? null : mapped.withPoints(points);
        } else if (numbers.containsKey(Aspect.WIDTH) && shape != null && Looks.isBox(shape)) {
            shape = Looks.reshaped(shape, after(Aspect.WIDTH), after(Aspect.HEIGHT), shape.points);
        } else if (numbers.containsKey(Aspect.WIDTH) && sprite != null) {
            sprite = Looks.resized(sprite, after(Aspect.WIDTH), after(Aspect.HEIGHT));
        }
        return real.with(Pose.below(above, pose), pose, sprite, shape, mapped);
    }
}
