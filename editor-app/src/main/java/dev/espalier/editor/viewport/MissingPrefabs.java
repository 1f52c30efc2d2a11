package dev.espalier.editor.viewport;

import dev.espalier.ecs.internal.geometry.Affine;
import dev.espalier.ecs.internal.prefab.Change;
import dev.espalier.ecs.internal.prefab.Link;
import dev.espalier.ecs.internal.viewport.Frame;
import dev.espalier.ecs.internal.viewport.LevelNode;
import dev.espalier.editor.builtin.BuiltIn;
import dev.espalier.editor.session.WorldSession;
import dev.espalier.editor.viewport.Palette.Ink;
import dev.espalier.inspector.internal.client.Requests;
import dev.espalier.inspector.internal.client.Results;
import dev.espalier.reflect.internal.tree.Handles;
import dev.espalier.reflect.value.Num;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import javafx.geometry.Point2D;
import javafx.scene.Cursor;
import javafx.scene.canvas.GraphicsContext;
import org.jspecify.annotations.Nullable;

/**
 * A crossed box for each instance whose prefab could not be read. Such an instance has no components, so the box
 * stands where its overrides will put it. A click selects it.
 */
final class MissingPrefabs implements Tool {
    private static final int MOST = 200;
    private static final double HALF_SIDE = 7;
    private static final String INCOMPLETE =
            BuiltIn.PREFAB_INSTANCE.typeName() + ".base ~ " + Value.of("\"incomplete\": true");

    /**
     * {@code at} is in the space of the nearest entity in {@code lineage} that has a position. The list starts with
     * the instance.
     */
    private record Placeholder(long entity, String path, Point2D at, List<Long> lineage) {}

    private final WorldSession session;
    private final ViewportModel model;
    private final Palette palette;
    private final Runnable changed;
    private List<Placeholder> all = List.of();
    private @Nullable Frame seenFrame;
    private int seenEntities = -1;

    MissingPrefabs(WorldSession session, ViewportModel model, Palette palette, Runnable changed) {
        this.session = session;
        this.model = model;
        this.palette = palette;
        this.changed = changed;
    }

    /**
     * Asks again if something may have changed. A placeholder appears only with an entity, but a new picture can also
     * remove it.
     */
    CompletableFuture<?> refresh() {
        int entities = session.info().getValue().entities();
        boolean news =
                entities != seenEntities || (!all.isEmpty() && !model.frame().equals(seenFrame));
        if (!news || !BuiltIn.PREFAB_INSTANCE.isIn(session.schema().getValue())) {
            return CompletableFuture.completedFuture(false);
        }
        seenFrame = model.frame();
        return session.call(Requests.query(INCOMPLETE, 0, MOST, null)).thenCompose(page -> {
            List<CompletableFuture<Results.Detail>> details = page.rows().stream()
                    .map(row -> session.call(Requests.get(row.entity())))
                    .toList();
            return CompletableFuture.allOf(details.toArray(CompletableFuture<?>[]::new))
                    .thenRun(() -> {
                        seenEntities = entities;
                        show(details.stream()
                                .flatMap(detail -> placeholder(detail.join()).stream())
                                .toList());
                    });
        });
    }

    private void show(List<Placeholder> found) {
        if (!found.equals(all)) {
            all = found;
            changed.run();
        }
    }

    private static Optional<Placeholder> placeholder(Results.Detail entity) {
        List<Long> lineage = new ArrayList<>();
        entity.path().forEach(step -> lineage.add(0, Handles.parse(step.entity())));
        return Optional.ofNullable(Link.of(BuiltIn.PREFAB_INSTANCE.in(entity.components()), new HashMap<>()))
                // One that only holds a missing prefab has a picture of its own.
                .filter(link -> link.template().nodes().stream()
                        .allMatch(node -> node.components().isEmpty()))
                .map(link -> new Placeholder(
                        Handles.parse(entity.entity()),
                        link.path(),
                        new Point2D(held(link, "x"), held(link, "y")),
                        lineage));
    }

    private static double held(Link link, String axis) {
        return link.held().stream()
                .filter(change -> change.kind() == Change.Kind.FIELD
                        && ("." + change.path()).endsWith("." + axis)
                        && change.value() instanceof Num)
                .min(Comparator.comparing(change -> !change.component().endsWith("Transform2D")))
                .map(change -> change.value().asDouble())
                .orElse(0.0);
    }

    /** Each one's box on screen. */
    private Map<Placeholder, Box> boxes(Camera camera) {
        Map<Long, Affine> places = new HashMap<>();
        Set<Long> wanted = all.stream().flatMap(it -> it.lineage.stream()).collect(Collectors.toSet());
        for (LevelNode node :
                all.isEmpty() ? List.<LevelNode>of() : model.frame().nodes()) {
            if (wanted.contains(node.entity())) {
                places.put(node.entity(), node.world());
            }
        }
        Map<Placeholder, Box> boxes = new LinkedHashMap<>();
        for (Placeholder it : all) {
            Affine onScreen = it.lineage.stream()
                    .map(places::get)
                    .filter(Objects::nonNull)
                    .findFirst()
                    .map(camera.toScreen()::times)
                    .orElse(camera.toScreen());
            boxes.put(it, Box.at(it.at.getX(), it.at.getY()).through(onScreen).grown(HALF_SIDE));
        }
        return boxes;
    }

    private Optional<Placeholder> under(At at) {
        Camera camera = model.camera.get();
        return boxes(camera).entrySet().stream()
                .filter(it -> it.getValue().contains(camera.screenX(at.x()), camera.screenY(at.y())))
                .map(Map.Entry::getKey)
                .findFirst();
    }

    @Override
    public boolean claims(At at) {
        return under(at).isPresent();
    }

    @Override
    public void press(At at) {
        under(at).ifPresent(it -> session.selection().jumpTo(Handles.text(it.entity)));
    }

    @Override
    public void drag(At at) {
        // It has no position to change until its prefab is back.
    }

    @Override
    public void release(At at) {}

    @Override
    public void cancel() {}

    @Override
    public Cursor cursor() {
        return Cursor.HAND;
    }

    @Override
    public void paint(GraphicsContext g, Camera camera, @Nullable At pointer) {
        Map<Placeholder, Box> boxes = boxes(camera);
        boxes.forEach((it, box) -> {
            if (box.touches(camera.screen())) {
                g.setFill(palette.get(Ink.PAPER, 0.7));
                g.fillRect(box.left(), box.top(), box.width(), box.height());
                g.setLineWidth(1.5);
                g.setStroke(palette.get(Ink.MISSING));
                g.strokeLine(box.left(), box.top(), box.right(), box.bottom());
                g.strokeLine(box.left(), box.bottom(), box.right(), box.top());
                g.setStroke(palette.get(model.isSelected(it.entity) ? Ink.SELECTED : Ink.MISSING));
                g.strokeRect(box.left(), box.top(), box.width(), box.height());
            }
        });
        if (pointer != null) {
            under(pointer)
                    .ifPresent(it -> new LabelPainter(g, palette)
                            .tip(
                                    camera,
                                    camera.screenX(pointer.x()),
                                    camera.screenY(pointer.y()),
                                    "The prefab " + it.path + " is missing or broken",
                                    Ink.MISSING));
        }
    }
}
