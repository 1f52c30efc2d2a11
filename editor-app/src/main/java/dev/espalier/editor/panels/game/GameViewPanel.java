package dev.espalier.editor.panels.game;

import dev.espalier.ecs.internal.inspect.protocol.PictureMessages.GamePick;
import dev.espalier.ecs.internal.inspect.protocol.PictureMessages.PickedShape;
import dev.espalier.ecs.internal.inspect.rewind.RecordedPicture;
import dev.espalier.editor.document.session.EditorPanel;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.panels.game.PixelExplainer.ExplainedPixel;
import dev.espalier.editor.ui.theme.EditorTheme;
import dev.espalier.editor.ui.widgets.Widgets;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import javafx.beans.value.ObservableIntegerValue;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Point2D;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Label;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuItem;
import javafx.scene.input.ContextMenuEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.StackPane;

/** The game's real pixels, live or of a recorded tick. A click selects what drew the pixel. */
public final class GameViewPanel implements EditorPanel {
    private final WorldSession session;
    private final GameViewModel model;
    private final GameViewCanvas canvas;
    private final PixelExplainer explainer;
    private final StackPane root = Widgets.styled(new StackPane(), "game-view");
    private final ContextMenu menu = new ContextMenu();

    /** {@code batch} is the index of the draw call to highlight, or -1. */
    public GameViewPanel(
            WorldSession session,
            ObservableValue<Optional<RecordedPicture>> recorded,
            ObservableIntegerValue batch,
            PixelExplainer explainer) {
        this.session = session;
        this.explainer = explainer;
        model = new GameViewModel(
                session,
                recorded,
                () -> batch.get() >= 0 || !session.selection().get().isEmpty());
        canvas = new GameViewCanvas(model, session.selection(), batch);
        batch.subscribe(model::refresh);
        session.selection().entities().subscribe(model::refresh);
        canvas.setId("game-view");
        canvas.setAccessibleText("The game's window");
        canvas.setFocusTraversable(true);
        canvas.setOnMousePressed(press -> canvas.requestFocus());
        canvas.setOnMouseClicked(this::select);
        canvas.setOnContextMenuRequested(this::showMenu);

        Label notice = Widgets.hiddenWhileEmpty(Widgets.label("", "game-pill", "notice"));
        notice.setId("game-notice");
        notice.textProperty().bind(model.notice);
        notice.setWrapText(true);
        Label pointer = Widgets.hiddenWhileEmpty(Widgets.label("", "game-pill"));
        canvas.setOnMouseMoved(move -> pointer.setText(canvas.inWindow(move.getX(), move.getY())
                .filter(at -> !model.isPast())
                .map(at -> "x " + (int) at.getX() + "   y " + (int) at.getY())
                .orElse("")));
        canvas.setOnMouseExited(exit -> pointer.setText(""));
        StackPane.setAlignment(notice, Pos.BOTTOM_LEFT);
        StackPane.setAlignment(pointer, Pos.BOTTOM_RIGHT);
        StackPane pills = Widgets.styled(new StackPane(notice, pointer), "pills");
        pills.setMouseTransparent(true);
        pills.setMinSize(0, 0);
        root.getChildren().addAll(canvas, pills);
        root.setMinSize(0, 0);
        root.getStylesheets().add(sheet());
    }

    static String sheet() {
        return EditorTheme.sheet(GameViewPanel.class, "game.css");
    }

    /** The point of the game's window that can be asked about. A recorded picture has only its pixels. */
    private Optional<Point2D> askable(double x, double y) {
        Optional<Point2D> at = canvas.inWindow(x, y);
        if (at.isPresent() && model.isPast()) {
            session.announce("A recorded picture does not say what drew it. Select an entity in the hierarchy.");
            return Optional.empty();
        }
        return at;
    }

    private void select(MouseEvent click) {
        if (click.getButton() == MouseButton.PRIMARY && !click.isPopupTrigger()) {
            boolean adds = click.isShortcutDown() || click.isShiftDown();
            askable(click.getX(), click.getY())
                    .ifPresent(at -> session.reportFailure(
                            "Could not pick",
                            session.call(new GamePick(at.getX(), at.getY())).thenAccept(hits -> choose(hits, adds))));
        }
    }

    private void choose(List<PickedShape> hits, boolean adds) {
        String entity = hits.stream()
                .map(PickedShape::entity)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
        if (entity == null) {
            if (!adds && !session.picking().isWaiting()) {
                session.selection().set(List.of());
            }
        } else if (session.picking().isWaiting()) {
            session.picking().give(entity);
        } else if (adds) {
            session.selection().toggle(entity);
        } else {
            session.selection().jumpTo(entity);
        }
    }

    private void showMenu(ContextMenuEvent request) {
        Point2D at = askable(request.getX(), request.getY()).orElse(null);
        if (at == null) {
            return;
        }
        // The game is asked now, since it moves on while the user reads the menu.
        CompletableFuture<ExplainedPixel> picked = explainer.pick(at, false);
        Menu below = new Menu("Select");
        below.setDisable(true);
        session.reportFailure("Could not pick", picked.thenAccept(pixel -> {
            pixel.names()
                    .forEach((entity, name) -> below.getItems()
                            .add(Widgets.item(name, () -> session.selection().jumpTo(entity))));
            below.setDisable(below.getItems().isEmpty());
        }));
        Point2D onScreen = new Point2D(request.getScreenX(), request.getScreenY());
        MenuItem explain = Widgets.item("What Drew This?", () -> {
            var unused = picked.thenAccept(pixel -> explainer.show(pixel, root, onScreen));
        });
        menu.getItems().setAll(explain, below);
        menu.show(root.getScene().getWindow(), onScreen.getX(), onScreen.getY());
    }

    @Override
    public Node node() {
        return root;
    }

    @Override
    public void setShown(boolean shown) {
        model.setOnScreen(shown);
    }
}
