package dev.espalier.editor.panels.palette;

import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.EntityDetail;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.QueryRow;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.RegistrySchema;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.RowPage;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldQuery;
import dev.espalier.ecs.internal.inspect.viewport.AspectField;
import dev.espalier.ecs.internal.inspect.viewport.LevelNode;
import dev.espalier.ecs.internal.inspect.viewport.MappedAspect;
import dev.espalier.ecs.internal.level.geometry.Affine2D;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.panels.assets.actions.AssetActions;
import dev.espalier.editor.panels.assets.view.ThumbnailRenderer;
import dev.espalier.editor.panels.viewport.Viewport;
import dev.espalier.editor.panels.viewport.render.ViewportCamera;
import dev.espalier.editor.panels.viewport.tools.ObjectLayerChooser;
import dev.espalier.editor.panels.viewport.tools.ViewportTool;
import dev.espalier.editor.ui.tasks.UserFeedback;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.schema.TypeDef;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import javafx.geometry.Point2D;
import javafx.scene.canvas.GraphicsContext;
import org.jspecify.annotations.Nullable;

/** Places one entry of the palette at each click, and shows it under the pointer. */
final class PalettePlacingTool implements ViewportTool {
    private static final String TRANSFORM = "Transform2D";
    private static final int MAX_COUNTED = 10_000;

    private final AssetActions actions;
    private final WorldSession session;
    private final Viewport viewport;
    private PaletteEntry entry;
    private final Runnable ended;
    private @Nullable ThumbnailRenderer picture;
    private CompletableFuture<?> placing = CompletableFuture.completedFuture(true);
    private boolean active = true;

    PalettePlacingTool(AssetActions actions, Viewport viewport, PaletteEntry entry, Runnable ended) {
        this.actions = actions;
        this.viewport = viewport;
        this.entry = entry;
        this.ended = ended;
        session = actions.session();
        List<TypeDef> types = actions.types();
        session.reportFailure(
                "Could not draw " + entry.name(),
                UserFeedback.quietly(progress -> ThumbnailRenderer.of(entry.content(), types))
                        .thenAccept(ready -> {
                            picture = ready;
                            viewport.redrawMarks();
                        }));
    }

    PaletteEntry entry() {
        return entry;
    }

    /** Takes the same content's entry, as it is after the project's types have changed. */
    void setEntry(PaletteEntry updated) {
        entry = updated;
    }

    @Override
    public boolean claims(At at) {
        return active && session.editable().get();
    }

    @Override
    public void deactivate() {
        if (active) {
            active = false;
            ended.run();
            viewport.redrawMarks();
        }
    }

    private @Nullable LevelNode layerAt(At at) {
        String selected = session.selection().primary();
        return new ObjectLayerChooser(viewport.frame())
                .at(
                        at.x(),
                        at.y(),
                        selected == null ? HandleBits.NONE : HandleBits.parse(selected),
                        entry.name(),
                        entry.layer());
    }

    private Point2D pointAt(At at, @Nullable LevelNode layer) {
        PaletteEntry.CellPivot grid = entry.grid();
        if (grid == null || grid.size() <= 0 || layer == null || at.shortcut()) {
            return viewport.snapped(at.x(), at.y());
        }
        Affine2D back = layer.world().inverse();
        double x = (Math.floor(back.x(at.x(), at.y()) / grid.size()) + grid.x()) * grid.size();
        double y = (Math.floor(back.y(at.x(), at.y()) / grid.size()) + grid.y()) * grid.size();
        return new Point2D(layer.world().x(x, y), layer.world().y(x, y));
    }

    @Override
    public void release(At at) {
        LevelNode layer = layerAt(at);
        Point2D point = pointAt(at, layer);
        long scope = scopeOfLimit(layer);
        // A click waits for the one before it, so that a limit counts what that placed.
        placing = placing.exceptionally(reported -> null)
                .thenCompose(before -> rivals(scope))
                .thenCompose(rivals -> place(point, layer, rivals));
        session.expectStep(placing);
        session.reportFailure("Could not place " + entry.name(), placing);
    }

    /** The entity below which the entry's limit holds, or none for the whole world. */
    private long scopeOfLimit(@Nullable LevelNode layer) {
        String per = entry.limit().map(PaletteEntry.Limit::per).orElse("world");
        if (layer == null || per.equals("world")) {
            return HandleBits.NONE;
        }
        return (per.equals("layer") ? layer : viewport.frame().nodes().get(layer.parent())).entity();
    }

    /** The entities that count towards the entry's limit, if it has one. */
    private CompletableFuture<List<EntityDetail>> rivals(long scope) {
        TypeDef type = entry.type();
        if (type == null || entry.limit().isEmpty()) {
            return CompletableFuture.completedFuture(List.of());
        }
        return session.call(new RegistrySchema())
                .thenCompose(schema -> schema.find(type.name()) == null
                        ? CompletableFuture.completedFuture(List.<QueryRow>of())
                        : session.call(new WorldQuery(type.name(), 0, MAX_COUNTED, null, true))
                                .thenApply(RowPage::rows))
                .thenCompose(rows ->
                        session.details(rows.stream().map(QueryRow::entity).toList()))
                .thenApply(all -> all.stream()
                        .filter(it -> scope == HandleBits.NONE
                                || it.path().stream().anyMatch(step -> HandleBits.parse(step.entity()) == scope))
                        .toList());
    }

    private CompletableFuture<?> place(Point2D point, @Nullable LevelNode layer, List<EntityDetail> rivals) {
        String parent = layer == null ? null : HandleBits.text(layer.entity());
        PaletteEntry.Limit limit =
                entry.limit().filter(it -> rivals.size() >= it.count()).orElse(null);
        if (limit == null) {
            return actions.place(entry.content(), point, parent);
        }
        EntityDetail moved = rivals.get(limit.then().equals("moveFirst") ? 0 : rivals.size() - 1);
        if (limit.then().equals("refuse") || !moved.components().has(TRANSFORM)) {
            session.announce(entry.name() + " is limited to " + limit);
            return CompletableFuture.completedFuture(false);
        }
        String host = parent == null ? moved.parent() : parent;
        Affine2D back = viewport.frame().nodes().stream()
                .filter(node -> HandleBits.text(node.entity()).equals(host))
                .map(node -> node.world().inverse())
                .findFirst()
                .orElse(Affine2D.IDENTITY);
        long entity = HandleBits.parse(moved.entity());
        List<Edit> edits = new ArrayList<>();
        if (!Objects.equals(host, moved.parent())) {
            edits.add(Edit.reparent(moved.entity(), host));
        }
        edits.add(AspectField.standard(TRANSFORM, MappedAspect.X).set(entity, back.x(point.getX(), point.getY())));
        edits.add(AspectField.standard(TRANSFORM, MappedAspect.Y).set(entity, back.y(point.getX(), point.getY())));
        return session.edit("Move " + entry.name(), edits)
                .thenRun(() -> session.selection().jumpTo(moved.entity()));
    }

    @Override
    public void paint(GraphicsContext g, ViewportCamera camera, @Nullable At pointer) {
        LevelNode layer = pointer == null ? null : layerAt(pointer);
        if (pointer != null && picture != null) {
            Point2D at = pointAt(pointer, layer);
            g.save();
            g.setGlobalAlpha(0.7);
            g.setImageSmoothing(false);
            picture.paint(
                    g,
                    new Affine2D(
                            camera.zoom(), 0, 0, camera.zoom(), camera.screenX(at.getX()), camera.screenY(at.getY())));
            g.restore();
        }
        viewport.paintHint(
                g,
                "Click to place " + entry.name() + (layer == null || layer.name() == null ? "" : " in " + layer.name())
                        + ". Escape ends");
    }
}
