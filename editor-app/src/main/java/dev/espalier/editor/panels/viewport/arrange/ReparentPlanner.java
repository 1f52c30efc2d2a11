package dev.espalier.editor.panels.viewport.arrange;

import dev.espalier.ecs.internal.inspect.viewport.LevelNode;
import dev.espalier.ecs.internal.inspect.viewport.MappedAspect;
import dev.espalier.ecs.internal.inspect.viewport.ViewportFrame;
import dev.espalier.ecs.internal.inspect.viewport.ViewportMapping;
import dev.espalier.ecs.internal.inspect.viewport.ViewportRequest;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.panels.viewport.mapping.ResolvedMappings;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.value.Value;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** Keeps entities where they are in the world when they get another parent. */
public final class ReparentPlanner {
    private static final int DECIMALS = 4;

    private ReparentPlanner() {}

    /**
     * Returns these edits, followed by those that compensate for each {@link Edit#reparent} among them. No new parent
     * may itself be moving.
     */
    public static CompletableFuture<List<Edit>> keepingPlaces(WorldSession session, List<Edit> edits) {
        Map<Long, Long> parents = parentsIn(edits);
        if (parents.isEmpty()) {
            return CompletableFuture.completedFuture(edits);
        }
        ViewportMapping mapping = ResolvedMappings.of(
                        session.project().getValue(), session.schema().getValue())
                .mapping();
        ViewportRequest wanted =
                new ViewportRequest(null, mapping, false, List.copyOf(parents.keySet()), List.copyOf(parents.values()));
        return session.call(wanted.call())
                .thenCompose(frame -> orders(session, frame, parents)
                        .thenApply(orders -> Stream.of(edits, compensations(frame, parents), orders)
                                .flatMap(List::stream)
                                .toList()));
    }

    /** A layer's order depends on all its contents, so this reads a whole frame, but only if there is a map. */
    private static CompletableFuture<List<Edit>> orders(
            WorldSession session, ViewportFrame frame, Map<Long, Long> parents) {
        return frame.tiling().marks().maps().isEmpty()
                ? CompletableFuture.completedFuture(List.of())
                : session.call(new ViewportRequest(null, frame.mapping(), false, List.of(), List.of()).call())
                        .thenApply(whole -> LayerOrderPlanner.ofReparented(whole, parents));
    }

    private static Map<Long, Long> parentsIn(List<Edit> edits) {
        Map<Long, Long> parents = new HashMap<>();
        for (Edit edit : edits) {
            Value.Struct form = edit.toValue();
            if (form.get("op").equals(Value.of("reparent"))) {
                parents.put(
                        HandleBits.parse(form.get("entity").asText()),
                        form.get("parent") instanceof Value.Text parent
                                ? HandleBits.parse(parent.value())
                                : HandleBits.NONE);
            }
        }
        return parents;
    }

    private static List<Edit> compensations(ViewportFrame frame, Map<Long, Long> parents) {
        Map<Long, Affine2D> worlds = new HashMap<>();
        Set<Long> mirrored = new HashSet<>();
        frame.inMirroredMaps().stream()
                .forEach(i -> mirrored.add(frame.nodes().get(i).entity()));
        BitSet moving = new BitSet();
        for (int i = 0; i < frame.nodes().size(); i++) {
            LevelNode node = frame.nodes().get(i);
            worlds.put(node.entity(), node.world());
            moving.set(i, parents.containsKey(node.entity()));
        }
        ArrangeChange change = ArrangeChange.of(frame, moving, new BitSet(), new BitSet());
        for (DraggedEntity one : change.held()) {
            LevelNode top = frame.nodes().get(one.group());
            Affine2D space = worlds.getOrDefault(parents.get(top.entity()), Affine2D.IDENTITY);
            Affine2D own = space.inverse().times(one.world());
            // A picture stays upright as it enters or leaves a map that is mirrored for a y axis that points up.
            if (top.sprite() != null
                    && mirrored.contains(top.entity()) != mirrored.contains(parents.get(top.entity()))) {
                own = own.times(new Affine2D(1, 0, 0, -1, 0, 0));
            }
            if (!one.start().absolute() && !space.equals(frame.above(top)) && own.isFinite()) {
                fit(one, own);
            }
        }
        return change.edits();
    }

    /** A pose cannot hold a shear, so the shear is lost under a rotated parent that is scaled unevenly. */
    private static void fit(DraggedEntity one, Affine2D own) {
        double scaleX =
                Math.copySign(Math.hypot(own.xx(), own.yx()), one.start().scaleX());
        Map<MappedAspect, Double> numbers = new EnumMap<>(MappedAspect.class);
        if (scaleX != 0) {
            double turn = Math.toDegrees(Math.atan2(own.yx() / scaleX, own.xx() / scaleX))
                    - one.start().rotation();
            numbers.put(MappedAspect.ROTATION, one.start().rotation() + Math.IEEEremainder(turn, 360));
            numbers.put(MappedAspect.SCALE_X, scaleX);
            numbers.put(MappedAspect.SCALE_Y, own.determinant() / scaleX);
        }
        setChanged(one, numbers);
        Affine2D drift = one.drift();
        setChanged(one, Map.of(MappedAspect.X, own.tx() - drift.tx(), MappedAspect.Y, own.ty() - drift.ty()));
    }

    private static void setChanged(DraggedEntity one, Map<MappedAspect, Double> numbers) {
        numbers.forEach((aspect, number) -> {
            if (Math.abs(number - one.before(aspect)) > 1e-6) {
                one.set(aspect, number, aspect == MappedAspect.ROTATION ? DECIMALS : DraggedEntity.EXACT);
            }
        });
    }
}
