package dev.espalier.editor.panels.viewport.arrange;

import dev.espalier.ecs.internal.inspect.viewport.AspectField;
import dev.espalier.ecs.internal.inspect.viewport.BodyOutline;
import dev.espalier.ecs.internal.inspect.viewport.EntityPose;
import dev.espalier.ecs.internal.inspect.viewport.LevelNode;
import dev.espalier.ecs.internal.inspect.viewport.MappedAspect;
import dev.espalier.ecs.internal.inspect.viewport.MappedAspects;
import dev.espalier.ecs.internal.inspect.viewport.NumericComponentType;
import dev.espalier.ecs.internal.inspect.viewport.PositionFields;
import dev.espalier.ecs.internal.inspect.viewport.StoredVertices;
import dev.espalier.ecs.internal.inspect.viewport.ViewportBodies;
import dev.espalier.ecs.internal.inspect.viewport.ViewportFrame;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.ecs.level.Shape;
import dev.espalier.ecs.level.Sprite;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.reflect.internal.values.HandleBits;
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
public final class DraggedEntity {
    /** Enough for a 64th of a unit, and few enough to drop the noise of arithmetic. */
    public static final int EXACT = 6;

    private final long entity;
    private final int group;
    private final Map<MappedAspect, AspectField> slots;
    private final EntityPose start;
    private final Affine2D space;
    private final @Nullable LevelNode node;
    private final ViewportBodies bodies;
    private final Map<MappedAspect, Double> numbers = new EnumMap<>(MappedAspect.class);
    private @Nullable Value points;

    private DraggedEntity(
            long entity,
            int group,
            Map<MappedAspect, AspectField> slots,
            EntityPose start,
            Affine2D space,
            @Nullable LevelNode node,
            ViewportBodies bodies) {
        this.bodies = bodies;
        this.entity = entity;
        this.group = group;
        this.slots = slots;
        this.start = start;
        this.space = space;
        this.node = node;
    }

    /** Returns null for an entity that has no position, or whose parent is flat. */
    public static @Nullable DraggedEntity of(ViewportFrame frame, LevelNode node, int group) {
        EntityPose start = Objects.requireNonNullElse(node.pose(), EntityPose.ORIGIN);
        Affine2D space = start.absolute() ? Affine2D.IDENTITY : frame.above(node);
        Affine2D own = EntityPose.below(Affine2D.IDENTITY, start);
        if (!node.followsParent() && node.pose() != null && !own.equals(node.world()) && own.determinant() != 0) {
            // Another of the game's cameras draws it, so its fields are in other units than the view.
            space = node.world().times(own.inverse());
            start = new EntityPose(
                    start.x(),
                    start.y(),
                    start.rotation(),
                    start.scaleX(),
                    start.scaleY(),
                    false,
                    start.originX(),
                    start.originY());
        }
        return node.world().isFinite() && space.inverse().isFinite()
                ? new DraggedEntity(node.entity(), group, slotsOf(frame, node), start, space, node, frame.bodies())
                : null;
    }

    private static Map<MappedAspect, AspectField> slotsOf(ViewportFrame frame, LevelNode node) {
        MappedAspects mapped = node.mapped();
        Map<MappedAspect, AspectField> slots = new EnumMap<>(MappedAspect.class);
        slots.putAll(mapped == null ? Map.of() : mapped.slots());
        String transform = frame.standard().transform();
        // A sprite or a shape with no position of any kind gains a Transform2D; a mere folder does not.
        boolean gains = mapped == null && node.isPlaced() && frame.dots().find(node.entity()) < 0;
        if (transform != null && (node.transform() != null || gains)) {
            EntityPose.ASPECTS.forEach(aspect -> slots.put(aspect, AspectField.standard(transform, aspect)));
        }
        String shape = frame.standard().shape();
        if (shape != null && (mapped == null || !mapped.hasShape())) {
            if (DrawableCopies.isBox(node.shape())) {
                List.of(MappedAspect.WIDTH, MappedAspect.HEIGHT)
                        .forEach(aspect -> slots.put(aspect, AspectField.standard(shape, aspect)));
            } else if (DrawableCopies.hasPoints(node.shape())) {
                slots.put(
                        MappedAspect.PATH,
                        new AspectField(shape, FieldPath.root().key("points"), Kind.Scalar.FLOAT, 1));
            }
        }
        return slots;
    }

    public static @Nullable DraggedEntity ofDot(ViewportFrame frame, int dot) {
        PositionFields fields = frame.position();
        NumericComponentType type = fields == null ? null : frame.type(fields.type());
        double x = frame.dots().x(dot);
        double y = frame.dots().y(dot);
        if (fields == null || type == null || !Double.isFinite(x + y)) {
            return null;
        }
        Map<MappedAspect, AspectField> slots = new EnumMap<>(
                Map.of(MappedAspect.X, slot(type, fields.x(), x), MappedAspect.Y, slot(type, fields.y(), y)));
        return new DraggedEntity(
                frame.dots().entity(dot),
                -1 - dot,
                slots,
                new EntityPose(x, y, 0, 1, 1, true),
                Affine2D.IDENTITY,
                null,
                frame.bodies());
    }

    /** An undeclared field's kind was judged by another entity, so this one's own value must agree. */
    private static AspectField slot(NumericComponentType type, FieldPath path, double now) {
        AspectField slot = new AspectField(type.name(), path, type.fields().getOrDefault(path, Kind.Scalar.DOUBLE), 1);
        return slot.isWhole() && now != Math.rint(now)
                ? new AspectField(type.name(), path, Kind.Scalar.DOUBLE, 1)
                : slot;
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

    public EntityPose start() {
        return start;
    }

    /** The transform from its own space to the world's, at the start of the drag. */
    public Affine2D world() {
        return EntityPose.below(space, start);
    }

    /** How many units of its pose one unit of its stored position is. */
    public double positionUnit() {
        AspectField slot = slots.get(MappedAspect.X);
        return slot == null ? 1 : slot.unit();
    }

    /** The transform to the world's space from numbers that are stored as its position is, or as offsets from that. */
    public Affine2D positionSpace(boolean offsets) {
        double unit = positionUnit();
        return space.times(new Affine2D(unit, 0, 0, unit, offsets ? start.x() : 0, offsets ? start.y() : 0));
    }

    public boolean has(MappedAspect aspect) {
        return slots.containsKey(aspect);
    }

    /** Whether one field stores both aspects. */
    public boolean shares(MappedAspect first, MappedAspect second) {
        return has(first) && Objects.equals(slots.get(first), slots.get(second));
    }

    /** What a part of its pose, its width or its height was at the start. */
    public double before(MappedAspect aspect) {
        return node == null || EntityPose.ASPECTS.contains(aspect) ? start.get(aspect) : read(node, aspect);
    }

    /** The new value of that aspect. */
    public double after(MappedAspect aspect) {
        return numbers.containsKey(aspect) ? numbers.get(aspect) : before(aspect);
    }

    private static double read(LevelNode node, MappedAspect aspect) {
        Shape shape = node.shape();
        Sprite sprite = node.sprite();
        if (EntityPose.ASPECTS.contains(aspect)) {
            return node.pose() == null ? Double.NaN : node.pose().get(aspect);
        } else if (shape != null && DrawableCopies.isBox(shape)) {
            return aspect == MappedAspect.WIDTH ? shape.width : shape.height;
        }
        return sprite == null ? 0 : aspect == MappedAspect.WIDTH ? sprite.width : sprite.height;
    }

    /** Sets an aspect, if it has it, to the nearest round number that its field can hold. */
    public void set(MappedAspect aspect, double number, int decimals) {
        AspectField slot = slots.get(aspect);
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
        Affine2D back = space.inverse();
        Affine2D drift = drift();
        set(MappedAspect.X, back.x(x, y) - drift.tx(), decimals);
        set(MappedAspect.Y, back.y(x, y) - drift.ty(), decimals);
    }

    /** Its new pose at the position zero, whose translation is how far turning about another point has moved it. */
    public Affine2D drift() {
        return EntityPose.below(
                Affine2D.IDENTITY, start.with(numbers).with(Map.of(MappedAspect.X, 0.0, MappedAspect.Y, 0.0)));
    }

    /** Puts it exactly this far from its start, in the world. */
    public void shift(double dx, double dy) {
        moveTo(world().tx() + dx, world().ty() + dy, EXACT);
    }

    /** Moves it about this far from its start. Its fields change in round units no larger than a world step. */
    public void shiftRounded(double dx, double dy, double step) {
        Affine2D back = space.inverse();
        int decimals = decimalsFor(step / space.stretch());
        add(MappedAspect.X, round(back.xx() * dx + back.xy() * dy, decimals));
        add(MappedAspect.Y, round(back.yx() * dx + back.yy() * dy, decimals));
    }

    public static int decimalsFor(double step) {
        return (int) Math.max(0, Math.min(15, -Math.floor(Math.log10(step))));
    }

    /** Adds in decimal, so that 0.1 and 0.2 make 0.3. */
    private void add(MappedAspect aspect, double change) {
        AspectField slot = slots.get(aspect);
        if (slot != null) {
            double from = start.get(aspect);
            BigDecimal exact = new BigDecimal(
                    slot.kind() == Kind.Scalar.FLOAT ? Float.toString((float) from) : Double.toString(from));
            numbers.put(aspect, slot.fit(exact.add(BigDecimal.valueOf(change)).doubleValue()));
        }
    }

    /** Rotates it this far from its start, measured in world space. */
    public void turn(double degrees) {
        set(
                MappedAspect.ROTATION,
                Math.IEEEremainder(start.rotation() + Math.signum(space.determinant()) * degrees, 360),
                3);
    }

    /** The smallest step that changes its position. */
    public double minStep() {
        AspectField slot = slots.get(MappedAspect.X);
        return slot != null && slot.isWhole() ? 1 : 0;
    }

    /** Its path or polygon as it is stored; null if it has none. */
    public @Nullable StoredPointList outline() {
        AspectField slot = pointsSlot();
        if (node == null || slot == null || node.shape() == null) {
            return null;
        }
        return node.mapped() != null && node.mapped().hasShape()
                ? new StoredPointList(slot, node.mapped().points().asList())
                : StoredPointList.of(slot, node.shape().points);
    }

    private @Nullable AspectField pointsSlot() {
        return slots.getOrDefault(MappedAspect.PATH, slots.get(MappedAspect.POLYGON));
    }

    public void set(StoredPointList outline) {
        points = Value.items(outline.items());
    }

    void addEdits(List<Edit> edits) {
        Map<MappedAspect, Double> rest = new EnumMap<>(numbers);
        AspectField x = slots.get(MappedAspect.X);
        if (node != null
                && node.transform() == null
                && node.mapped() == null
                && x != null
                && !Collections.disjoint(numbers.keySet(), EntityPose.ASPECTS)) {
            Value.Struct.Builder gained = Value.struct();
            EntityPose.ASPECTS.forEach(aspect -> gained.put(aspect.key(), x.value(after(aspect))));
            edits.add(Edit.put(HandleBits.text(entity), x.component(), gained.build()));
            EntityPose.ASPECTS.forEach(rest::remove);
        }
        Set<AspectField> written = new HashSet<>();
        rest.forEach((aspect, number) -> {
            AspectField slot = Objects.requireNonNull(slots.get(aspect));
            if (written.add(slot)) {
                edits.add(slot.set(entity, number));
            }
        });
        bodies.of(entity).forEach(body -> addBodyEdits(body, written, edits));
        AspectField list = pointsSlot();
        if (points != null && list != null) {
            edits.add(Edit.set(HandleBits.text(entity), list.component(), list.path(), points));
        }
    }

    /** A game copies its other positions from its bodies, so a move that left the body behind would not last. */
    private void addBodyEdits(BodyOutline body, Set<AspectField> written, List<Edit> edits) {
        Affine2D from = world();
        Affine2D to = EntityPose.below(space, start.with(numbers));
        double scale = bodies.unitsPerMetre();
        Map<MappedAspect, Double> moved = new EnumMap<>(MappedAspect.class);
        if (numbers.containsKey(MappedAspect.X) || numbers.containsKey(MappedAspect.Y)) {
            moved.put(MappedAspect.X, body.position().x() * scale + to.tx() - from.tx());
            moved.put(MappedAspect.Y, body.position().y() * scale + to.ty() - from.ty());
        }
        if (numbers.containsKey(MappedAspect.ROTATION)) {
            moved.put(MappedAspect.ROTATION, Math.toDegrees(body.angle()) + to.rotation() - from.rotation());
        }
        moved.forEach((aspect, number) -> {
            AspectField field = body.field(aspect, scale);
            if (written.stream()
                    .noneMatch(slot -> slot.component().equals(field.component())
                            && slot.path().equals(field.path()))) {
                edits.add(field.set(entity, number));
            }
        });
    }

    boolean isAt(LevelNode real) {
        Shape shape = real.shape();
        return numbers.entrySet().stream()
                        .allMatch(each -> (float) read(real, each.getKey())
                                == each.getValue().floatValue())
                && (points == null || (shape != null && shape.points.equals(StoredVertices.of(points))));
    }

    /** A node as it will be, under its parent as that will be. */
    LevelNode preview(LevelNode real, Affine2D above) {
        EntityPose pose = Collections.disjoint(numbers.keySet(), EntityPose.ASPECTS)
                ? real.pose()
                : Objects.requireNonNullElse(real.pose(), start).with(numbers);
        Shape shape = real.shape();
        Sprite sprite = real.sprite();
        MappedAspects mapped = real.mapped();
        if (points != null && shape != null) {
            shape = DrawableCopies.reshaped(shape, shape.width, shape.height, StoredVertices.of(points));
            mapped = mapped == null ? null : mapped.withPoints(points);
        } else if (numbers.containsKey(MappedAspect.WIDTH) && shape != null && DrawableCopies.isBox(shape)) {
            shape = DrawableCopies.reshaped(shape, after(MappedAspect.WIDTH), after(MappedAspect.HEIGHT), shape.points);
        } else if (numbers.containsKey(MappedAspect.WIDTH) && sprite != null) {
            sprite = DrawableCopies.resized(sprite, after(MappedAspect.WIDTH), after(MappedAspect.HEIGHT));
        }
        Affine2D world = real.followsParent() || pose == null
                ? EntityPose.below(above, pose)
                : space.times(EntityPose.below(Affine2D.IDENTITY, pose));
        return real.with(world, pose, sprite, shape, mapped);
    }
}
