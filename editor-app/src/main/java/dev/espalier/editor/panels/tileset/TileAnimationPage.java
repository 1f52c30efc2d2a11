package dev.espalier.editor.panels.tileset;

import atlantafx.base.theme.Styles;
import dev.espalier.ecs.level.TileFrame;
import dev.espalier.ecs.level.TileInfo;
import dev.espalier.editor.panels.viewport.render.BoundingRect;
import dev.espalier.editor.panels.viewport.render.ShapePainter;
import dev.espalier.editor.ui.widgets.Widgets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javafx.animation.AnimationTimer;
import javafx.scene.Node;
import javafx.scene.canvas.Canvas;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.Tooltip;
import javafx.scene.image.Image;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.scene.paint.Color;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The page that gives tiles their frames, and plays them. */
final class TileAnimationPage implements TilesetPage {
    private static final int USUAL_MILLIS = 120;
    private static final double PREVIEW_SIDE = 96;
    private static final double THUMBNAIL_SIDE = 24;
    private static final Color ANIMATED = Color.web("#ffd95a");

    private final TilesetEditorModel model;
    private final SheetTool selecting;
    private final SheetTool appending = new AppendTool();
    private final Label selected = Widgets.paragraph("", "muted");
    private final Canvas preview = Widgets.named(new Canvas(PREVIEW_SIDE, PREVIEW_SIDE), "Preview of the animation");
    private final Button animate =
            Widgets.button(Feather.FILM, "Animate these tiles", () -> animate(false), Styles.ACCENT);
    private final Button animateRows = Widgets.button("Animate each row", () -> animate(true));
    private final ToggleButton adding = Widgets.described(
            Widgets.styled(new ToggleButton(null, new FontIcon(Feather.PLUS)), Styles.FLAT, "tileset-button"),
            "Add frames from the sheet");
    private final TilesetField allMillis = new TilesetField("Milliseconds of every frame", this::setAllMillis);
    private final HBox allRow = TilesetWidgets.row("Every frame", allMillis, Widgets.wholeLabel("ms", "muted"));
    private final Button clear;
    private final VBox frames = TilesetWidgets.group();
    private final List<TilesetField> millis = new ArrayList<>();
    private final VBox ofTiles;
    private final VBox root;
    private final AnimationTimer clock = new AnimationTimer() {
        @Override
        public void handle(long nanos) {
            play(nanos / 1_000_000);
        }
    };
    private @Nullable Image playing;

    TileAnimationPage(TilesetEditorModel model, Runnable toolChanged) {
        this.model = model;
        selecting = new SheetSelectTool(model);
        adding.selectedProperty().subscribe((before, now) -> toolChanged.run());
        clear = TilesetWidgets.small(
                Feather.TRASH_2,
                "Remove the animation",
                () -> model.editSelected("Remove an animation", it -> it.withFrames(List.of())));
        animate.setTooltip(new Tooltip("The first of the selected tiles shows them all in turn"));
        animateRows.setTooltip(new Tooltip("The first selected tile of each row shows that row's in turn"));
        ofTiles = TilesetWidgets.group(
                new StackPane(preview),
                animate,
                animateRows,
                TilesetWidgets.heading("Frames", adding, clear),
                allRow,
                frames);
        List.of(animate, animateRows).forEach(it -> it.setMaxWidth(Double.MAX_VALUE));
        root = TilesetWidgets.page(TilesetWidgets.heading("Selected tiles"), selected, ofTiles);
    }

    /** The tile whose frames are listed. */
    private TileInfo first() {
        return model.data()
                .tile(
                        model.selection.get().isEmpty()
                                ? SheetLayout.NONE
                                : model.selection.get().get(0));
    }

    private Collection<List<Integer>> selectedRows() {
        return model.selection.get().stream()
                .filter(model.layout()::has)
                .collect(Collectors.groupingBy(
                        id -> Objects.requireNonNull(model.layout().box(id)).top(),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .values();
    }

    private void animate(boolean byRow) {
        List<List<Integer>> runs = List.copyOf(byRow ? selectedRows() : List.of(model.selection.get()));
        model.editDetails(
                "Animate tiles",
                draft -> runs.forEach(run -> draft.changeTile(
                        run.get(0),
                        it -> it.withFrames(run.stream()
                                .map(id -> new TileFrame(id, lastMillis(it)))
                                .toList()))));
        model.selection.set(runs.stream().map(run -> run.get(0)).toList());
    }

    private static int lastMillis(TileInfo tile) {
        return tile.frames().isEmpty()
                ? USUAL_MILLIS
                : tile.frames().get(tile.frames().size() - 1).millis();
    }

    private void setAllMillis(String text) {
        int duration = TilesetField.whole(text, 1);
        model.editSelected(
                "Time an animation",
                it -> it.withFrames(it.frames().stream()
                        .map(frame -> new TileFrame(frame.tile(), duration))
                        .toList()));
    }

    private void changeFrames(String label, UnaryOperator<List<TileFrame>> change) {
        int id = first().id();
        if (id != SheetLayout.NONE) {
            model.editDetails(label, draft -> draft.changeTile(id, it -> it.withFrames(change.apply(it.frames()))));
        }
    }

    private void play(long now) {
        TileInfo tile = first();
        Image picture = model.picture(model.data().frameAt(tile.id(), now));
        if (!Objects.equals(picture, playing)) {
            playing = picture;
            show(preview, picture);
        }
    }

    private static void show(Canvas canvas, @Nullable Image picture) {
        GraphicsContext g = canvas.getGraphicsContext2D();
        g.clearRect(0, 0, canvas.getWidth(), canvas.getHeight());
        g.setFill(SheetImagePainter.CHECKS);
        g.fillRect(0, 0, canvas.getWidth(), canvas.getHeight());
        ShapePainter.fit(g, picture, new BoundingRect(0, 0, canvas.getWidth(), canvas.getHeight()));
    }

    @Override
    public String title() {
        return "Animation";
    }

    @Override
    public Ikon icon() {
        return Feather.FILM;
    }

    @Override
    public Node controls() {
        return root;
    }

    @Override
    public void setShown(boolean shown) {
        if (shown) {
            show(preview, playing);
            clock.start();
        } else {
            clock.stop();
        }
    }

    @Override
    public void refresh() {
        List<Integer> ids = model.selection.get();
        List<TileFrame> own = first().frames();
        selected.setText(ids.isEmpty() ? "Drag over the frames of an animation." : TilesetWidgets.tilesText(ids));
        ofTiles.setDisable(ids.isEmpty());
        Widgets.present(animate, ids.size() > 1);
        Widgets.present(animateRows, selectedRows().size() > 1 && selectedRows().size() < ids.size());
        List<String> durations = model.selectedTiles().stream()
                .flatMap(it -> it.frames().stream())
                .map(it -> Integer.toString(it.millis()))
                .toList();
        allMillis.show(durations);
        Widgets.present(allRow, !durations.isEmpty());
        clear.setDisable(durations.isEmpty());
        List<Optional<Image>> pictures = own.stream()
                .map(it -> Optional.ofNullable(model.picture(it.tile())))
                .toList();
        Widgets.rebuild(frames, List.of(own.stream().map(TileFrame::tile).toList(), pictures), () -> {
            millis.clear();
            return IntStream.range(0, own.size())
                    .mapToObj(i -> frameRow(i, own.get(i), pictures.get(i).orElse(null)))
                    .toList();
        });
        for (int i = 0; i < own.size(); i++) {
            millis.get(i).show(Integer.toString(own.get(i).millis()));
        }
    }

    private Node frameRow(int position, TileFrame frame, @Nullable Image picture) {
        Canvas thumbnail = new Canvas(THUMBNAIL_SIDE, THUMBNAIL_SIDE);
        show(thumbnail, picture);
        String name = "frame " + (position + 1);
        TilesetField duration = new TilesetField(
                "Milliseconds of " + name,
                text -> changeFrames(
                        "Time a frame",
                        all -> TilesetWidgets.changed(
                                all, position, it -> new TileFrame(it.tile(), TilesetField.whole(text, 1)))));
        millis.add(duration);
        Button earlier = TilesetWidgets.small(
                Feather.ARROW_UP,
                "Show " + name + " earlier",
                () -> changeFrames("Move a frame", all -> {
                    List<TileFrame> moved = new ArrayList<>(all);
                    Collections.swap(moved, position - 1, position);
                    return moved;
                }));
        earlier.setVisible(position > 0);
        return TilesetWidgets.row(
                thumbnail,
                Widgets.wholeLabel(
                        picture == null ? frame.tile() + "?" : Integer.toString(frame.tile()), "muted", "frame-tile"),
                duration,
                Widgets.wholeLabel("ms", "muted"),
                earlier,
                TilesetWidgets.small(
                        Feather.X,
                        "Remove " + name,
                        () -> changeFrames(
                                "Remove a frame", all -> TilesetWidgets.changed(all, position, it -> null))));
    }

    @Override
    public SheetTool tool() {
        return adding.isSelected() && !model.selection.get().isEmpty() ? appending : selecting;
    }

    @Override
    public void paint(SheetPainter painter) {
        for (TileInfo tile : model.data().details().tiles) {
            BoundingRect box = painter.visibleBox(tile.id());
            if (box != null && !tile.frames().isEmpty()) {
                painter.outline(box, ANIMATED, 1);
                painter.badge(box, "×" + tile.frames().size(), ANIMATED, true);
            }
        }
        List<TileFrame> own = first().frames();
        for (int i = own.size() - 1; i >= 0; i--) {
            BoundingRect box = painter.visibleBox(own.get(i).tile());
            if (box != null) {
                painter.badge(box, Integer.toString(i + 1), Color.WHITE, false);
            }
        }
    }

    /** Adds each tile that is clicked as the next frame. */
    private final class AppendTool implements SheetTool {
        @Override
        public void press(At at) {
            int id = model.layout().idAt(at.x(), at.y());
            if (id != SheetLayout.NONE) {
                changeFrames(
                        "Add a frame", all -> TilesetWidgets.appended(all, new TileFrame(id, lastMillis(first()))));
            }
        }

        @Override
        public boolean cancel() {
            adding.setSelected(false);
            return true;
        }

        @Override
        public void paint(SheetPainter painter, @Nullable At pointer) {
            selecting.paint(painter, pointer);
        }

        @Override
        public String advice() {
            return "Click tiles to add them as frames of tile " + first().id() + ". Escape ends that.";
        }
    }
}
