package dev.espalier.editor.panels.viewport.tools;

import dev.espalier.ecs.internal.inspect.viewport.ReferenceArrow;
import dev.espalier.editor.document.session.LevelLinkHost;
import dev.espalier.editor.document.session.LevelLinkHost.Destination;
import dev.espalier.editor.document.session.LevelLinkHost.WrittenLink;
import dev.espalier.editor.panels.viewport.model.ViewportModel;
import dev.espalier.editor.panels.viewport.render.HandlePainter;
import dev.espalier.editor.panels.viewport.render.LevelLinkTags;
import dev.espalier.editor.panels.viewport.render.LevelLinkTags.Tag;
import dev.espalier.editor.panels.viewport.render.ViewportCamera;
import dev.espalier.editor.panels.viewport.render.ViewportThemeColors;
import dev.espalier.editor.panels.viewport.render.ViewportThemeColors.ColorRole;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import javafx.geometry.Point2D;
import javafx.scene.Cursor;
import javafx.scene.canvas.GraphicsContext;
import org.jspecify.annotations.Nullable;

/** Shows where entities lead in other levels. A click on a selected entity's tag goes there. */
public final class LevelLinkTool implements ViewportTool {
    private final LevelLinkHost levels;
    private final ViewportModel model;
    private final ViewportThemeColors palette;
    private final LevelLinkTags layout = new LevelLinkTags();
    private List<Tag> tags = List.of();

    public LevelLinkTool(LevelLinkHost levels, ViewportModel model, ViewportThemeColors palette) {
        this.levels = levels;
        this.model = model;
        this.palette = palette;
    }

    private static WrittenLink written(ReferenceArrow arrow) {
        return new WrittenLink(arrow.source(), Objects.requireNonNull(arrow.link()));
    }

    private boolean isBroken(ReferenceArrow arrow) {
        Destination known = levels.describe(written(arrow));
        return known != null && !known.problem().isEmpty();
    }

    private String text(ReferenceArrow arrow) {
        Destination known = levels.describe(written(arrow));
        if (known == null) {
            return "…";
        }
        return isBroken(arrow) ? "Leads nowhere" : model.isSelected(arrow.from()) ? known.title() : known.level();
    }

    private Optional<Tag> tagAt(At at) {
        Point2D pointer = HandlePainter.onScreen(model.camera.get(), at.x(), at.y());
        return tags.stream()
                .filter(tag -> model.isSelected(tag.link().from()) && tag.contains(pointer))
                .findFirst();
    }

    @Override
    public boolean claims(At at) {
        return tagAt(at).isPresent();
    }

    @Override
    public void release(At at) {
        tagAt(at).ifPresent(tag -> levels.follow(written(tag.link())));
    }

    @Override
    public Cursor cursor() {
        return Cursor.HAND;
    }

    @Override
    public void paint(GraphicsContext g, ViewportCamera camera, @Nullable At pointer) {
        tags = layout.layOut(camera, model.drawing(), this::text);
        HandlePainter pen = new HandlePainter(g, palette);
        LevelLinkTags.paint(pen, tags, tag -> palette.get(isBroken(tag.link()) ? ColorRole.MISSING : ColorRole.ARROW));
        if (pointer != null) {
            tagAt(pointer)
                    .ifPresent(tag ->
                            pen.hint(camera, "Click to follow " + tag.link().label()));
        }
    }
}
