package dev.espalier.editor.panels.viewport.tools;

import dev.espalier.ecs.internal.feature.prefabs.PrefabLink;
import dev.espalier.ecs.internal.feature.prefabs.PrefabOverride;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.EntityDetail;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldGet;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldQuery;
import dev.espalier.ecs.internal.inspect.viewport.LevelNode;
import dev.espalier.ecs.internal.inspect.viewport.ViewportFrame;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.editor.document.session.BuiltInComponent;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.panels.viewport.model.ViewportModel;
import dev.espalier.editor.panels.viewport.render.BoundingRect;
import dev.espalier.editor.panels.viewport.render.LabelPainter;
import dev.espalier.editor.panels.viewport.render.ViewportCamera;
import dev.espalier.editor.panels.viewport.render.ViewportThemeColors;
import dev.espalier.editor.panels.viewport.render.ViewportThemeColors.ColorRole;
import dev.espalier.reflect.internal.values.HandleBits;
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
public final class MissingPrefabTool implements ViewportTool {
    private static final int MAX_PLACEHOLDERS = 200;
    private static final double HALF_SIDE = 7;
    private static final String INCOMPLETE =
            BuiltInComponent.PREFAB_INSTANCE.typeName() + ".base ~ " + Value.of("\"incomplete\": true");

    /**
     * {@code at} is in the space of the nearest entity in {@code lineage} that has a position. The list starts with
     * the instance.
     */
    private record Placeholder(long entity, String path, Point2D at, List<Long> lineage) {}

    private final WorldSession session;
    private final ViewportModel model;
    private final ViewportThemeColors palette;
    private final Runnable changed;
    private List<Placeholder> all = List.of();
    private @Nullable ViewportFrame seenFrame;
    private int seenEntities = -1;

    public MissingPrefabTool(WorldSession session, ViewportModel model, ViewportThemeColors palette, Runnable changed) {
        this.session = session;
        this.model = model;
        this.palette = palette;
        this.changed = changed;
    }

    /**
     * Asks again if something may have changed. A placeholder appears only with an entity, but a new picture can also
     * remove it.
     */
    public CompletableFuture<?> refresh() {
        int entities = session.info().getValue().entities();
        boolean update =
                entities != seenEntities || (!all.isEmpty() && !model.frame().equals(seenFrame));
        if (!update || !BuiltInComponent.PREFAB_INSTANCE.isIn(session.schema().getValue())) {
            return CompletableFuture.completedFuture(false);
        }
        seenFrame = model.frame();
        return session.call(new WorldQuery(INCOMPLETE, 0, MAX_PLACEHOLDERS, null))
                .thenCompose(page -> {
                    List<CompletableFuture<EntityDetail>> details = page.rows().stream()
                            .map(row -> session.call(new WorldGet(row.entity())))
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

    private static Optional<Placeholder> placeholder(EntityDetail entity) {
        List<Long> lineage = new ArrayList<>();
        entity.path().forEach(step -> lineage.add(0, HandleBits.parse(step.entity())));
        return Optional.ofNullable(
                        PrefabLink.of(BuiltInComponent.PREFAB_INSTANCE.in(entity.components()), new HashMap<>()))
                // One that only holds a missing prefab has a picture of its own.
                .filter(link -> link.template().nodes().stream()
                        .allMatch(node -> node.components().isEmpty()))
                .map(link -> new Placeholder(
                        HandleBits.parse(entity.entity()),
                        link.path(),
                        new Point2D(held(link, "x"), held(link, "y")),
                        lineage));
    }

    private static double held(PrefabLink link, String axis) {
        return link.held().stream()
                .filter(change -> change.kind() == PrefabOverride.Kind.FIELD
                        && ("." + change.path()).endsWith("." + axis)
                        && change.value() instanceof Num)
                .min(Comparator.comparing(change -> !change.component().endsWith("Transform2D")))
                .map(change -> change.value().asDouble())
                .orElse(0.0);
    }

    /** Each one's box on screen. */
    private Map<Placeholder, BoundingRect> boxes(ViewportCamera camera) {
        Map<Long, Affine2D> places = new HashMap<>();
        Set<Long> wanted = all.stream().flatMap(it -> it.lineage.stream()).collect(Collectors.toSet());
        for (LevelNode node :
                all.isEmpty() ? List.<LevelNode>of() : model.frame().nodes()) {
            if (wanted.contains(node.entity())) {
                places.put(node.entity(), node.world());
            }
        }
        Map<Placeholder, BoundingRect> boxes = new LinkedHashMap<>();
        for (Placeholder it : all) {
            Affine2D onScreen = it.lineage.stream()
                    .map(places::get)
                    .filter(Objects::nonNull)
                    .findFirst()
                    .map(camera.toScreen()::times)
                    .orElse(camera.toScreen());
            boxes.put(
                    it,
                    BoundingRect.at(it.at.getX(), it.at.getY())
                            .through(onScreen)
                            .grown(HALF_SIDE));
        }
        return boxes;
    }

    private Optional<Placeholder> under(At at) {
        ViewportCamera camera = model.camera.get();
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
        under(at).ifPresent(it -> session.selection().jumpTo(HandleBits.text(it.entity)));
    }

    @Override
    public void drag(At at) {
        // It has no position to change until its prefab is back.
    }

    @Override
    public Cursor cursor() {
        return Cursor.HAND;
    }

    @Override
    public void paint(GraphicsContext g, ViewportCamera camera, @Nullable At pointer) {
        Map<Placeholder, BoundingRect> boxes = boxes(camera);
        boxes.forEach((it, box) -> {
            if (box.touches(camera.screen())) {
                g.setFill(palette.get(ColorRole.PAPER, 0.7));
                g.fillRect(box.left(), box.top(), box.width(), box.height());
                g.setLineWidth(1.5);
                g.setStroke(palette.get(ColorRole.MISSING));
                g.strokeLine(box.left(), box.top(), box.right(), box.bottom());
                g.strokeLine(box.left(), box.bottom(), box.right(), box.top());
                g.setStroke(palette.get(model.isSelected(it.entity) ? ColorRole.SELECTED : ColorRole.MISSING));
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
                                    ColorRole.MISSING));
        }
    }
}
