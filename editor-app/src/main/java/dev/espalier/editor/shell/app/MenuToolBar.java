package dev.espalier.editor.shell.app;

import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldStatus;
import dev.espalier.editor.document.history.UndoHistory;
import dev.espalier.editor.document.history.UndoStep;
import dev.espalier.editor.document.session.EditorCommand;
import dev.espalier.editor.document.session.KeyBindings;
import dev.espalier.editor.ui.widgets.Widgets;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import javafx.beans.binding.Bindings;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.Label;
import javafx.scene.control.MenuBar;
import javafx.scene.control.Separator;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;

/** The menus and the toolbar, in one row to leave the height to the panels. */
final class MenuToolBar extends HBox {
    private static final int MIN_WIDTH_FOR_LABELS = 1200;
    private static final int MIN_WIDTH_FOR_SEARCH_LABEL = 1340;

    private final ActiveDocumentState front;

    MenuToolBar(
            MenuBar menus,
            ActiveDocumentState front,
            DocumentCommands commands,
            PlayCommands game,
            Node layouts,
            EditorCommand palette) {
        this.front = front;
        getStyleClass().add("top-bar");
        menus.setMinWidth(Region.USE_PREF_SIZE);
        Button undo =
                naming(tool("undo", Feather.CORNER_UP_LEFT, commands.undo), commands.undo, UndoHistory.State::toUndo);
        Button redo =
                naming(tool("redo", Feather.CORNER_UP_RIGHT, commands.redo), commands.redo, UndoHistory.State::toRedo);
        Button search = tool("palette", Feather.COMMAND, palette);
        search.textProperty()
                .bind(widthProperty().map(width -> width.doubleValue() < MIN_WIDTH_FOR_SEARCH_LABEL ? "" : "Commands"));
        // A running game's controls leave no room for it in a narrow window. The View menu has the same commands.
        layouts.visibleProperty()
                .bind(front.open.and(front.live.not().or(widthProperty().greaterThanOrEqualTo(MIN_WIDTH_FOR_LABELS))));
        layouts.managedProperty().bind(layouts.visibleProperty());
        getChildren()
                .addAll(
                        menus,
                        new Separator(Orientation.VERTICAL),
                        tool("save", Feather.SAVE, commands.save),
                        undo,
                        redo,
                        Widgets.spacer(),
                        launcher(game),
                        transport(commands),
                        Widgets.spacer(),
                        layouts,
                        search);
    }

    private HBox launcher(PlayCommands game) {
        Button play = tool("play", Feather.PLAY, game.play);
        Button stop = tool("stop", Feather.SQUARE, game.stop);
        Button keep = tool("keep", Feather.CHECK_SQUARE, game.keep);
        play.setText("Play");
        stop.setText("Stop");
        keep.setText("Keep changes");
        // In a live tab, Play would be next to Resume, so it is hidden while the game runs.
        play.visibleProperty()
                .bind(front.open
                        .and(front.live.not())
                        .or(Bindings.and(game.play.enabled(), Bindings.not(game.stop.enabled()))));
        stop.visibleProperty().bind(game.stop.enabled());
        keep.visibleProperty().bind(front.live);
        HBox launcher = Widgets.styled(new HBox(play, stop, keep), "transport", "launcher");
        launcher.visibleProperty()
                .bind(play.visibleProperty().or(stop.visibleProperty()).or(keep.visibleProperty()));
        launcher.getChildren().forEach(button -> button.managedProperty().bind(button.visibleProperty()));
        widthProperty()
                .subscribe(width -> List.of(stop, keep)
                        .forEach(button -> button.setContentDisplay(
                                width.doubleValue() < MIN_WIDTH_FOR_LABELS
                                        ? ContentDisplay.GRAPHIC_ONLY
                                        : ContentDisplay.LEFT)));
        return launcher;
    }

    private HBox transport(DocumentCommands commands) {
        Button pause = tool("pause", Feather.PAUSE, commands.pause);
        Button resume = Widgets.styled(tool("resume", Feather.PLAY, commands.resume), "resume");
        Button step = tool("step", Feather.SKIP_FORWARD, commands.step);
        pause.setText("Pause");
        resume.setText("Resume");
        step.setText("Step");
        front.paused.subscribe(paused -> {
            Widgets.present(pause, !paused);
            Widgets.present(resume, paused);
        });
        Label tick = Widgets.label("", "tick");
        tick.setId("tick");
        tick.textProperty().bind(front.info.map(info -> String.format(Locale.ROOT, "tick %,d", info.tick())));
        Label rate = Widgets.label("", "rate");
        rate.textProperty().bind(Bindings.createStringBinding(this::rate, front.info, front.link));
        HBox transport = Widgets.row("transport", pause, resume, step, new SpeedButton(front, commands), tick, rate);
        transport.visibleProperty().bind(front.live);
        transport.managedProperty().bind(front.live);
        return transport;
    }

    private String rate() {
        WorldStatus info = front.info.getValue();
        if (info == null || front.link.getValue() == null) {
            return "";
        }
        return switch (front.link.getValue()) {
            case GONE -> ActiveDocumentState.disconnectedLabel(front.document.getValue());
            case STALLED -> "stalled";
            case UP -> info.paused() ? "paused" : Math.round(info.tickRate()) + " fps";
        };
    }

    /** Puts the step's label into the tooltip of Undo or Redo. */
    private Button naming(Button button, EditorCommand command, Function<UndoHistory.State, @Nullable UndoStep> which) {
        button.getTooltip()
                .textProperty()
                .bind(Bindings.createStringBinding(
                        () -> {
                            UndoHistory.State state = front.history.getValue();
                            UndoStep step = state == null ? null : which.apply(state);
                            return command.tooltip(step == null ? "" : " " + step.label());
                        },
                        front.history,
                        KeyBindings.chosen()));
        return button;
    }

    private static Button tool(String id, Ikon icon, EditorCommand command) {
        Button button = command.iconButton(icon, "frame-button");
        button.setId(id);

        // A click must leave the focus, and so the shortcuts, with the panel in use.
        button.setFocusTraversable(false);

        return button;
    }
}
