package dev.espalier.editor.panels.viewport.spatial;

import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.EntityDetail;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.QueryRow;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldGetAll;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldQuery;
import dev.espalier.ecs.internal.inspect.viewport.LevelNode;
import dev.espalier.ecs.internal.inspect.viewport.ViewportMapping;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.panels.viewport.arrange.DraggedEntity;
import dev.espalier.editor.panels.viewport.model.ViewportModel;
import dev.espalier.editor.panels.viewport.render.FrameLayout;
import dev.espalier.editor.panels.viewport.render.FrameSelection;
import dev.espalier.editor.panels.viewport.spatial.SpatialField.Figure;
import dev.espalier.editor.panels.viewport.spatial.SpatialField.Origin;
import dev.espalier.editor.ui.tasks.LatestSubscription;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Num;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import javafx.beans.value.ChangeListener;
import javafx.geometry.Point2D;
import org.jspecify.annotations.Nullable;

/** Follows the spatial fields of the selection, and the declared ones of other entities, and places them in the world. */
final class SpatialFieldsModel {
    private static final int MAX_SELECTED = 32;
    private static final int MAX_TYPES = 16;
    private static final int MAX_OF_A_TYPE = 300;

    private final WorldSession session;
    private final ViewportModel viewport;
    private final Runnable changed;
    private final SpatialFieldChoices choices;
    private final ChangeListener<Object> onProject = (property, before, now) -> readProject();
    private final ChangeListener<Object> onTypes = (property, before, now) -> readTypes();
    private final ChangeListener<Object> onSelection = (property, before, now) -> followSelection();
    private final LatestSubscription selection = new LatestSubscription();
    private final Map<String, LatestSubscription> queries = new HashMap<>();
    private final Map<String, List<QueryRow>> rows = new TreeMap<>();
    private final Map<String, Boolean> guessedRelative = new HashMap<>();
    private ViewportMapping mapping = ViewportMapping.NONE;
    private SpatialFieldFinder finder;
    private boolean hasFields;
    private List<EntityDetail> selected = List.of();
    private @Nullable List<SpatialFigure> figures;

    SpatialFieldsModel(WorldSession session, ViewportModel viewport, Runnable changed) {
        this.session = session;
        this.viewport = viewport;
        this.changed = changed;
        choices = new SpatialFieldChoices(session, this::readTypes);
        finder = new SpatialFieldFinder(session.schema().getValue(), mapping, choices.all());
        session.fieldActions().offer(target -> choices.actions(finder, target));
        session.schema().addListener(onTypes);
        session.project().addListener(onProject);
        session.selection().entities().addListener(onSelection);
        viewport.shown.addListener(onTypes);
        viewport.arrows.addListener(onTypes);
        viewport.onDrawing(() -> {
            figures = null;
            if (!viewport.frame().mapping().equals(mapping)) {
                readTypes();
            }
        });
    }

    void close() {
        session.schema().removeListener(onTypes);
        session.project().removeListener(onProject);
        session.selection().entities().removeListener(onSelection);
    }

    SpatialFieldFinder finder() {
        return finder;
    }

    private void readProject() {
        choices.projectChanged();
        readTypes();
    }

    private void readTypes() {
        mapping = viewport.frame().mapping();
        finder = new SpatialFieldFinder(session.schema().getValue(), mapping, choices.all());
        boolean shown = viewport.shown.get();
        hasFields = shown && !finder.components(field -> true).isEmpty();
        List<String> wanted = shown && viewport.arrows.get()
                ? finder.components(SpatialField::declared).stream()
                        .limit(MAX_TYPES)
                        .toList()
                : List.of();
        wanted.forEach(type -> queries.computeIfAbsent(type, absent -> new LatestSubscription()));
        // A type that cannot be queried is still drawn for the selection.
        queries.forEach((type, query) -> query.keep(
                wanted.contains(type),
                () -> session.watch(
                        new WorldQuery(type, 0, MAX_OF_A_TYPE, null, true),
                        page -> arrived(type, page.rows()),
                        failure -> arrived(type, List.of()))));
        queries.keySet().retainAll(wanted);
        rows.keySet().retainAll(wanted);
        followSelection();
    }

    private void arrived(String type, List<QueryRow> latest) {
        rows.put(type, latest);
        refresh();
    }

    private void followSelection() {
        List<String> entities = session.selection().get();
        boolean wanted = hasFields && !entities.isEmpty() && entities.size() <= MAX_SELECTED;
        selected = wanted
                ? selected.stream().filter(it -> entities.contains(it.entity())).toList()
                : List.of();
        selection.restart(
                wanted,
                () -> session.watch(new WorldGetAll(entities), this::selectedAre, failure -> selectedAre(List.of())));
        refresh();
    }

    private void selectedAre(List<EntityDetail> details) {
        selected = details;
        refresh();
    }

    private void refresh() {
        figures = null;
        changed.run();
    }

    /** What is to be drawn. */
    List<SpatialFigure> figures() {
        if (figures == null) {
            Map<Long, Value.Struct> holders = new LinkedHashMap<>();
            rows.values().stream()
                    .flatMap(List::stream)
                    .forEach(row -> holders.merge(
                            HandleBits.parse(row.entity()),
                            row.components(),
                            (one, other) ->
                                    Value.struct().putAll(one).putAll(other).build()));
            selected.forEach(it -> holders.put(HandleBits.parse(it.entity()), it.components()));
            figures = place(holders, true).stream()
                    .filter(it -> it.field().origin() != Origin.SHAPE
                            && (it.field().declared() || viewport.isSelected(it.entity())))
                    .toList();
        }
        return figures;
    }

    /** One field of an entity that was just read; null if the entity lacks it. */
    @Nullable
    SpatialFigure figureOf(EntityDetail entity, SpatialField field) {
        return place(Map.of(HandleBits.parse(entity.entity()), entity.components()), false).stream()
                .filter(it -> it.field().slot().equals(field.slot()))
                .findFirst()
                .orElse(null);
    }

    private List<SpatialFigure> place(Map<Long, Value.Struct> holders, boolean onlyInSight) {
        if (holders.isEmpty()) {
            return List.of();
        }
        FrameLayout drawing = viewport.drawing();
        FrameSelection places = FrameSelection.in(drawing.frame(), holders.keySet());
        Map<Long, DraggedEntity> positions = new HashMap<>();
        Set<Long> hidden = new HashSet<>();
        places.dots().stream().forEach(dot -> {
            long entity = drawing.frame().dots().entity(dot);
            positions.compute(entity, (key, none) -> DraggedEntity.ofDot(drawing.frame(), dot));
            if (drawing.hidden().dots().get(dot)) {
                hidden.add(entity);
            }
        });
        places.nodes().stream().forEach(index -> {
            LevelNode node = drawing.node(index);
            if (node.isPlaced() || !positions.containsKey(node.entity())) {
                positions.compute(node.entity(), (key, dot) -> DraggedEntity.of(drawing.frame(), node, index));
            }
            if (drawing.hidden().nodes().get(index)) {
                hidden.add(node.entity());
            }
        });
        List<SpatialFigure> placed = new ArrayList<>();
        holders.forEach((entity, components) -> {
            if (!onlyInSight || !hidden.contains(entity)) {
                components
                        .fields()
                        .forEach((name, component) -> finder.of(name).stream()
                                .map(field -> figure(entity, field, component, positions.get(entity)))
                                .filter(Objects::nonNull)
                                .forEach(placed::add));
            }
        });
        return placed;
    }

    private @Nullable SpatialFigure figure(
            long entity, SpatialField field, Value component, @Nullable DraggedEntity position) {
        FieldPath path = field.slot().path();
        if (!(ValueTrees.at(component, path.prefix(path.steps().size() - 1)) instanceof Value.Struct holder)
                || !field.definition().appliesTo(holder)) {
            return null;
        }
        Value value = holder.get(field.label());
        boolean readable = field.figure().isList()
                ? value instanceof Value.Items
                : field.figure() == Figure.RADIUS
                        ? value instanceof Num
                        : value instanceof Value.Struct struct && struct.has(field.axis() + "x");
        if ((!readable && !value.isNull()) || (position == null && field.origin() == Origin.ENTITY)) {
            return null;
        }
        Affine2D space = field.inCells(position == null ? Affine2D.IDENTITY : spaceOf(field, value, position));
        Point2D anchor = position == null
                ? null
                : new Point2D(position.world().tx(), position.world().ty());
        return space.inverse().isFinite() ? new SpatialFigure(entity, field, value, space, anchor) : null;
    }

    private Affine2D spaceOf(SpatialField field, Value value, DraggedEntity position) {
        if (field.origin() == Origin.SHAPE) {
            return position.world();
        }
        boolean relative = field.origin() == Origin.ENTITY
                || (field.origin() == Origin.UNKNOWN && looksRelative(field, value, position));
        return position.positionSpace(relative);
    }

    /** A hit box lies near zero wherever its entity is, and bounds in the level lie near the entity. */
    private boolean looksRelative(SpatialField field, Value value, DraggedEntity position) {
        List<Point2D> points = new SpatialFigure(0, field, value, Affine2D.IDENTITY, null).outline();
        Point2D entity = new Point2D(position.start().x(), position.start().y());
        if (!points.isEmpty() && entity.magnitude() > 0) {
            Point2D middle = points.stream().reduce(Point2D.ZERO, Point2D::add).multiply(1.0 / points.size());
            // Decided once, since a figure would otherwise jump while it is dragged.
            guessedRelative.putIfAbsent(
                    field.key(),
                    middle.magnitude()
                            < middle.multiply(position.positionUnit()).distance(entity) / position.positionUnit());
        }
        return guessedRelative.getOrDefault(field.key(), false);
    }
}
