package dev.espalier.editor.panels.levels;

import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.core.world.front.WorldInternals;
import dev.espalier.ecs.internal.inspect.protocol.RpcCall;
import dev.espalier.ecs.internal.inspect.viewport.LevelNode;
import dev.espalier.ecs.internal.inspect.viewport.ViewportFrame;
import dev.espalier.ecs.internal.inspect.viewport.ViewportMapping;
import dev.espalier.ecs.internal.inspect.viewport.ViewportRequest;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.document.ClientSession;
import dev.espalier.editor.document.Workspace;
import dev.espalier.editor.document.levels.EntityTransfer;
import dev.espalier.editor.document.levels.LevelFiles;
import dev.espalier.editor.document.levels.OpenedLevel;
import dev.espalier.editor.document.levels.ProjectEdit;
import dev.espalier.editor.panels.viewport.arrange.ArrangeChange;
import dev.espalier.editor.panels.viewport.arrange.DraggedEntity;
import dev.espalier.editor.panels.viewport.arrange.LayerOrderPlanner;
import dev.espalier.editor.panels.viewport.offscreen.LevelOutline;
import dev.espalier.editor.panels.viewport.render.BoundingRect;
import dev.espalier.editor.panels.viewport.spatial.CarriedSpatialFields;
import dev.espalier.editor.ui.widgets.DisplayText;
import dev.espalier.reflect.internal.values.HandleBits;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.geometry.Point2D;
import org.jspecify.annotations.Nullable;

/**
 * A drag that ends in another level, which the dragged entities then join.
 *
 * @param stays the edits for the dragged entities that do not leave their level
 */
record RoomCrossing(
        WorldModel model, WorldLevel target, ViewportMapping mapping, List<Leaver> leavers, List<Edit> stays) {
    /**
     * An entity that changes its level.
     *
     * @param at where its origin goes, in the world of levels
     * @param layers the names of the layers and folders between its level and itself
     * @param loose whether it lies outside its scene's level entity
     */
    record Leaver(DraggedEntity held, String name, Point2D at, List<String> layers, boolean loose) {
        long entity() {
            return held.entity();
        }
    }

    /** Where an entity goes in its new scene, and the fields that go with it. */
    private record Arrival(Point2D place, CarriedSpatialFields fields) {}

    /** Empty unless the pointer, a point of the scene, is in another level than something that it drags out. */
    static Optional<RoomCrossing> of(WorldModel model, ViewportFrame frame, ArrangeChange move, Point2D pointer) {
        Point2D drop = through(model.toWorld(), pointer.getX(), pointer.getY());
        List<WorldLevel> under = (model.showsRooms() ? model.levels() : model.neighbours())
                .stream()
                        .filter(level -> level.box().contains(drop.getX(), drop.getY()))
                        .toList();
        if (under.isEmpty()) {
            return Optional.empty();
        }
        Set<Long> levels =
                model.survey().outlines().stream().map(LevelOutline::entity).collect(Collectors.toSet());
        Set<Long> fixed = new HashSet<>(levels);
        fixed.addAll(frame.tiling().marks().maps());
        fixed.addAll(frame.tiling().marks().backdrops());
        frame.tiling().layers().forEach(layer -> fixed.add(layer.held().entity()));
        Map<Long, DraggedEntity> held = new HashMap<>();
        move.held().forEach(one -> held.put(one.entity(), one));
        List<LevelNode> nodes = move.preview(frame).nodes();
        List<Leaver> leavers = new ArrayList<>();
        WorldLevel target = null;
        for (int i = 0; i < nodes.size(); i++) {
            LevelNode node = nodes.get(i);
            if (!held.containsKey(node.entity())
                    || nodes.subList(i, node.end()).stream().anyMatch(part -> fixed.contains(part.entity()))) {
                continue;
            }
            Deque<String> layers = new ArrayDeque<>();
            int above = node.parent();
            for (;
                    above >= 0 && !levels.contains(nodes.get(above).entity());
                    above = nodes.get(above).parent()) {
                if (nodes.get(above).sprite() == null && nodes.get(above).shape() == null) {
                    layers.push(Objects.toString(nodes.get(above).name(), ""));
                }
            }
            WorldLevel own = (!model.showsRooms()
                            ? model.current()
                            : model.level(
                                    above < 0
                                            ? null
                                            : model.roomKey(nodes.get(above).entity())))
                    .orElse(null);
            Point2D at =
                    through(model.toWorld(), node.world().tx(), node.world().ty());
            if (own == null || under.contains(own) || isInside(own, at) || isInside(own, drop)) {
                continue;
            }
            if (target == null) {
                target =
                        Collections.min(under, Comparator.comparingInt(level -> Math.abs(level.depth() - own.depth())));
            }
            leavers.add(new Leaver(
                    Objects.requireNonNull(held.remove(node.entity())),
                    Objects.toString(node.name(), "the entity"),
                    at,
                    List.copyOf(layers),
                    above < 0));
        }
        return target == null
                ? Optional.empty()
                : Optional.of(new RoomCrossing(
                        model,
                        target,
                        frame.mapping(),
                        leavers,
                        new ArrangeChange(frame, List.copyOf(held.values())).edits()));
    }

    private static boolean isInside(WorldLevel level, Point2D point) {
        return level.sharesArea(BoundingRect.at(point.getX(), point.getY()));
    }

    private static Point2D through(Affine2D map, double x, double y) {
        return new Point2D(map.x(x, y), map.y(x, y));
    }

    CompletableFuture<?> perform(Workspace workspace) {
        String what = leavers.size() == 1 ? leavers.get(0).name : DisplayText.entities(leavers.size());
        String label = "Move " + what + " to " + target.name();
        Map<Leaver, CarriedSpatialFields> fields = new HashMap<>();
        CompletableFuture<?> work = CompletableFuture.allOf(leavers.stream()
                        .map(one -> CarriedSpatialFields.of(model.document.session(), mapping, one.held)
                                .thenAccept(read -> fields.put(one, read)))
                        .toArray(CompletableFuture<?>[]::new))
                .thenCompose(read -> target.key() instanceof LevelKey.OfFile level
                        ? betweenFiles(workspace, label, level.file(), fields)
                        : betweenRooms(label, ((LevelKey.OfRoom) target.key()).entity(), fields));
        model.document.session().expectStep(work);
        return work.thenRun(() -> model.document.session().announce("Moved " + what + " to " + target.name()));
    }

    private CompletableFuture<Boolean> betweenRooms(String label, long room, Map<Leaver, CarriedSpatialFields> fields) {
        ClientSession session = model.document.session();
        Map<Long, Arrival> places = new HashMap<>();
        Affine2D back = model.toWorld().inverse();
        fields.forEach((one, carried) ->
                places.put(one.entity(), new Arrival(through(back, one.at.getX(), one.at.getY()), carried)));
        return model.document
                .onWorld(world -> leavers.stream()
                        .map(one -> Edit.reparent(
                                HandleBits.text(one.entity()),
                                HandleBits.text(layerIn(WorldInternals.inside(world), room, one))))
                        .toList())
                .thenCompose(joins -> ChainedPatches.perform(
                        session,
                        label,
                        Stream.concat(stays.stream(), joins.stream()).toList(),
                        joined -> session.call(wholeFrame()).thenApply(frame -> placing(frame, places))))
                .thenApply(done -> {
                    model.setEditedRoom(target.key());
                    return true;
                });
    }

    private CompletableFuture<Boolean> betweenFiles(
            Workspace workspace, String label, Path to, Map<Leaver, CarriedSpatialFields> fields) {
        Path from = Objects.requireNonNull(model.document.path());
        boolean yUp = model.isYUp();
        // The inspector would otherwise report them as destroyed.
        model.document.session().selection().set(List.of());
        return ProjectEdit.run(workspace, model.document, label, files -> {
            Map<String, Leaver> byId = new LinkedHashMap<>();
            try (OpenedLevel source = files.open(from)) {
                source.patch(stays);
                leavers.forEach(one -> byId.put(source.idOf(HandleBits.text(one.entity())), one));
            }
            // They move together, so that references among them stay within one level.
            Map<String, String> ids = EntityTransfer.move(
                    files,
                    from,
                    leavers.stream().map(one -> HandleBits.text(one.entity())).toList(),
                    to,
                    firstParent(files, to));
            try (OpenedLevel level = files.open(to)) {
                SceneSurvey survey = level.onWorld(SceneSurvey::of);
                Affine2D back = survey.toPicture(to, yUp).inverse();
                Map<Long, Arrival> places = new HashMap<>();
                List<Edit> joins = new ArrayList<>();
                byId.forEach((id, one) -> {
                    String handle = Objects.requireNonNull(level.handleOf(Objects.requireNonNull(ids.get(id))));
                    Point2D own = one.at.subtract(target.origin());
                    places.put(
                            HandleBits.parse(handle),
                            new Arrival(
                                    through(back, own.getX(), own.getY()), Objects.requireNonNull(fields.get(one))));
                    joins.add(Edit.reparent(handle, parentIn(level, one)));
                });
                level.patch(joins);
                level.patch(placing(level.call(wholeFrame()), places));
            }
            return true;
        });
    }

    private @Nullable String firstParent(LevelFiles files, Path to) throws IOException {
        try (OpenedLevel level = files.open(to)) {
            return parentIn(level, leavers.get(0));
        }
    }

    private static @Nullable String parentIn(OpenedLevel level, Leaver one) {
        long parent = level.onWorld(scene -> {
            WorldAccess world = WorldInternals.inside(scene);
            List<LevelOutline> outlines = LevelOutline.in(world);
            boolean loose = outlines.isEmpty() || (one.loose && !WorldListing.isMap(level.file()));
            return layerIn(world, loose ? HandleBits.NONE : outlines.get(0).entity(), one);
        });
        return parent == HandleBits.NONE ? null : HandleBits.text(parent);
    }

    /** The layer of a level that is named like the entity's own, or the nearest above it that exists. */
    private static long layerIn(WorldAccess world, long level, Leaver one) {
        long parent = level;
        for (String name : one.layers) {
            long[] named = world.tree().named(parent, name);
            parent = named.length > 0 ? named[0] : parent;
        }
        return parent;
    }

    private RpcCall<ViewportFrame> wholeFrame() {
        return new ViewportRequest(null, mapping, false, List.of(), List.of()).call();
    }

    /** Puts entities at points of their scene with their fields, and into the draw order of their new layers. */
    private static List<Edit> placing(ViewportFrame frame, Map<Long, Arrival> places) {
        List<DraggedEntity> moved = new ArrayList<>();
        List<Edit> further = new ArrayList<>();
        for (int i = 0; i < frame.nodes().size(); i++) {
            LevelNode node = frame.nodes().get(i);
            Arrival arrival = places.get(node.entity());
            DraggedEntity one = arrival == null ? null : DraggedEntity.of(frame, node, i);
            if (arrival != null && one != null) {
                Point2D place = arrival.place;
                further.addAll(arrival.fields.around(one, place));
                one.moveTo(place.getX(), place.getY(), DraggedEntity.EXACT);
                moved.add(one);
                further.addAll(LayerOrderPlanner.ofPlaced(frame, node.entity(), HandleBits.NONE));
            }
        }
        return Stream.concat(new ArrangeChange(frame, moved).edits().stream(), further.stream())
                .toList();
    }
}
