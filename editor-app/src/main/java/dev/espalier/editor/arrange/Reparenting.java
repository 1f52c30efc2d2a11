package dev.espalier.editor.arrange;

import dev.espalier.ecs.internal.geometry.Affine;
import dev.espalier.ecs.internal.viewport.Aspect;
import dev.espalier.ecs.internal.viewport.Frame;
import dev.espalier.ecs.internal.viewport.LevelNode;
import dev.espalier.ecs.internal.viewport.Mapping;
import dev.espalier.ecs.internal.viewport.Wanted;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.mapping.Mappings;
import dev.espalier.editor.session.WorldSession;
import dev.espalier.reflect.internal.tree.Handles;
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
public final class Reparenting {
    private static final int DECIMALS = 4;

    private Reparenting() {}

    /**
     * Returns these edits, followed by those that compensate for each {@link Edit#reparent} among them. No new parent
     * may itself be moving.
     */
    public static CompletableFuture<List<Edit>> keepingPlaces(WorldSession session, List<Edit> edits) {
        Map<Long, Long> parents = parentsIn(edits);
        if (parents.isEmpty()) {
            return CompletableFuture.completedFuture(edits);
        }
        Mapping mapping = Mappings.of(
                        session.project().getValue(), session.schema().getValue())
                .mapping();
        Wanted wanted = new Wanted(null, mapping, false, List.copyOf(parents.keySet()), List.copyOf(parents.values()));
        return session.call(Mappings.request(wanted))
                .thenCompose(frame -> orders(session, frame, parents)
                        .thenApply(orders -> Stream.of(edits, amends(frame, parents), orders)
                                .flatMap(List::stream)
                                .toList()));
    }

    /** A layer's order depends on all its contents, so this reads a whole frame, but only if there is a map. */
    private static CompletableFuture<List<Edit>> orders(WorldSession session, Frame frame, Map<Long, Long> parents) {
        return frame.tiling().marks().maps().isEmpty()
                ? CompletableFuture.completedFuture(List.of())
                : session.call(Mappings.request(new Wanted(null, frame.mapping(), false, List.of(), List.of())))
                        .thenApply(whole -> LayerOrder.ofReparented(whole, parents));
    }

    private static Map<Long, Long> parentsIn(List<Edit> edits) {
        Map<Long, Long> parents = new HashMap<>();
        for (Edit edit : edits) {
            Value.Struct form = edit.toValue();
            if (form.get("op").equals(Value.of("reparent"))) {
                parents.put(
                        Handles.parse(form.get("entity").asText()),
                        form.get("parent") instanceof Value.Text parent ? Handles.parse(parent.value()) : Handles.NONE);
            }
        }
        return parents;
    }

    private static List<Edit> amends(Frame frame, Map<Long, Long> parents) {
        Map<Long, Affine> worlds = new HashMap<>();
        Set<Long> mirrored = new HashSet<>();
        frame.inMirroredMaps().stream()
                .forEach(i -> mirrored.add(frame.nodes().get(i).entity()));
        BitSet moving = new BitSet();
        for (int i = 0; i < frame.nodes().size(); i++) {
            LevelNode node = frame.nodes().get(i);
            worlds.put(node.entity(), node.world());
            moving.set(i, parents.containsKey(node.entity()));
        }
        Change change = Change.of(frame, moving, new BitSet(), new BitSet());
        for (Held one : change.held()) {
            LevelNode top = frame.nodes().get(one.group());
            Affine space = worlds.getOrDefault(parents.get(top.entity()), Affine.IDENTITY);
            Affine own = space.inverse().times(one.world());
            // A picture stays upright as it enters or leaves a map that is mirrored for a y axis that points up.
            if (top.sprite() != null
                    && mirrored.contains(top.entity()) != mirrored.contains(parents.get(top.entity()))) {
                own = own.times(new Affine(1, 0, 0, -1, 0, 0));
            }
            if (!one.start().absolute() && !space.equals(frame.above(top)) && own.isFinite()) {
                fit(one, own);
            }
        }
        return change.edits();
    }

    /** A pose cannot hold a shear, so the shear is lost under a rotated parent that is scaled unevenly. */
    private static void fit(Held one, Affine own) {
        double scaleX =
                Math.copySign(Math.hypot(own.xx(), own.yx()), one.start().scaleX());
        Map<Aspect, Double> numbers = new EnumMap<>(Map.of(Aspect.X, own.tx(), Aspect.Y, own.ty()));
        if (scaleX != 0) {
            double turn = Math.toDegrees(Math.atan2(own.yx() / scaleX, own.xx() / scaleX))
                    - one.start().rotation();
            numbers.put(Aspect.ROTATION, one.start().rotation() + Math.IEEEremainder(turn, 360));
            numbers.put(Aspect.SCALE_X, scaleX);
            numbers.put(Aspect.SCALE_Y, own.determinant() / scaleX);
        }
        numbers.forEach((aspect, number) -> {
            if (Math.abs(number - one.before(aspect)) > 1e-6) {
                one.set(aspect, number, aspect == Aspect.ROTATION ? DECIMALS : Held.EXACT);
            }
        });
    }
}
