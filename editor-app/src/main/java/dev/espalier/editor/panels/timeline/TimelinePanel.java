package dev.espalier.editor.panels.timeline;

import static dev.espalier.editor.document.session.EditorCommand.ALWAYS;
import static dev.espalier.editor.document.session.EditorCommand.Menu.WORLD;

import dev.espalier.ecs.internal.inspect.protocol.RewindMessages.RecordingStatus;
import dev.espalier.ecs.internal.inspect.rewind.RecordedPicture;
import dev.espalier.ecs.internal.inspect.rewind.RecordingFile;
import dev.espalier.editor.document.ClientSession;
import dev.espalier.editor.document.RecordingDocument;
import dev.espalier.editor.document.session.EditorCommand;
import dev.espalier.editor.document.session.EditorPanel;
import dev.espalier.editor.ui.theme.EditorTheme;
import dev.espalier.editor.ui.widgets.Widgets;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.beans.binding.Bindings;
import javafx.beans.value.ObservableBooleanValue;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.MenuButton;
import javafx.scene.control.Slider;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import javafx.stage.FileChooser;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The Timeline of a game or of a saved recording. */
public final class TimelinePanel implements EditorPanel {
    private static final List<Integer> LIMITS = List.of(64, 256, 1000);

    private final TimelineModel model;
    private final TimelineChangesModel changes;
    private final VBox root = Widgets.styled(new VBox(), "timeline");
    private final List<EditorCommand> commands = new ArrayList<>();
    private Runnable toFront = () -> {};
    private boolean updating;

    private TimelinePanel(TimelineModel model) {
        this.model = model;
        changes = new TimelineChangesModel(model);
        RecordingCoverageView gaps = new RecordingCoverageView(model);
        TimelineChangesView below = new TimelineChangesView(model, changes, gaps);
        VBox.setVgrow(below, Priority.ALWAYS);
        root.getChildren().addAll(bar(), new TimelineNoticeRow(model), below);
        root.getStylesheets().add(EditorTheme.sheet(TimelinePanel.class, "timeline.css"));
        root.setMinSize(0, 0);
        command("Show the Entity's History", "", model.hasTicks, () -> changes.history.set(true));
        command(
                "Compare with This Tick",
                "",
                Bindings.createBooleanBinding(() -> model.position.get().isPresent(), model.position),
                () -> {
                    changes.since.set(model.position.get());
                    changes.history.set(false);
                });
        command("What a Recording Cannot Hold…", "", ALWAYS, gaps::explain);
    }

    public static TimelinePanel ofGame(ClientSession session) {
        return new TimelinePanel(new TimelineModel(session, new GameRecordingSource(session)));
    }

    public static TimelinePanel ofFile(RecordingDocument file) {
        return new TimelinePanel(
                new TimelineModel(file.session(), new FileRecordingSource(file.recording(), file.omitted())));
    }

    private HBox bar() {
        HBox bar = Widgets.styled(new HBox(), "timeline-bar");
        if (model.isLive()) {
            Button record = button(
                    "record",
                    Feather.CIRCLE,
                    command("Record or Stop Recording", "Shortcut+R", model.canRecord, model::toggleRecording));
            model.state.map(RecordingStatus::recording).subscribe(on -> {
                record.setText(on ? "Stop" : "Record");
                record.setGraphic(new FontIcon(on ? Feather.SQUARE : Feather.CIRCLE));
            });
            bar.getChildren().add(record);
        }
        TickField tick = new TickField("The tick on show", "tick", model.position, typed -> {
            typed.ifPresent(model::seek);
            if (typed.isEmpty() && model.isLive()) {
                model.showPresent();
            }
        });
        tick.setId("timeline-tick");
        tick.disableProperty().bind(model.hasTicks.not());
        bar.getChildren()
                .addAll(
                        button(
                                "timeline-back",
                                Feather.CHEVRON_LEFT,
                                command(
                                        "Previous Recorded Tick",
                                        "Shortcut+Shift+Comma",
                                        model.hasTicks,
                                        () -> model.step(-1))),
                        slider(),
                        button(
                                "timeline-forward",
                                Feather.CHEVRON_RIGHT,
                                command(
                                        "Next Recorded Tick",
                                        "Shortcut+Shift+Period",
                                        model.hasTicks,
                                        () -> model.step(1))),
                        tick);
        if (model.isLive()) {
            Button now = button(
                    "timeline-live",
                    Feather.SKIP_FORWARD,
                    command("Back to the Present", "", model.inPast, model::showPresent));
            Button restore = button(
                    "timeline-restore",
                    Feather.ROTATE_CCW,
                    command("Restore the Game to This Tick", "", model.canRestore, model::restore));
            restore.setText("Restore");
            bar.getChildren().addAll(now, restore, more());
        }
        return bar;
    }

    private Slider slider() {
        Slider slider = new Slider();
        slider.setId("timeline-slider");
        slider.setAccessibleText("Recorded ticks");
        slider.disableProperty().bind(model.hasTicks.not());
        HBox.setHgrow(slider, Priority.ALWAYS);
        Runnable update = () -> {
            RecordingStatus state = model.state.get();
            updating = true;
            slider.setMax((double) Math.max(state.last(), state.first() + 1));
            slider.setMin((double) state.first());
            if (!slider.isValueChanging()) {
                slider.setValue((double) model.position.get().orElse(model.presentTick()));
            }
            updating = false;
        };
        model.state.subscribe(state -> update.run());
        model.position.subscribe(position -> update.run());
        model.session.info().subscribe(info -> update.run());
        slider.valueProperty().addListener((value, before, now) -> {
            if (!updating) {
                model.seek(Math.round(now.doubleValue()));
            }
        });
        // The slider's own step would never get across a gap in the recording.
        slider.addEventFilter(KeyEvent.KEY_PRESSED, key -> {
            if (key.getCode() == KeyCode.LEFT || key.getCode() == KeyCode.RIGHT) {
                model.step((key.getCode() == KeyCode.LEFT ? -1 : 1) * (key.isShiftDown() ? 10 : 1));
                key.consume();
            }
        });
        return slider;
    }

    private MenuButton more() {
        List<EditorCommand> rest = new ArrayList<>();
        rest.add(command("Save Recording…", "", model.hasTicks, this::save));
        rest.add(command("Discard Recording", "", model.hasTicks.and(model.canRecord), model::discard));
        LIMITS.forEach(limit ->
                rest.add(command("Keep at Most " + limit + " MB", "", model.canRecord, () -> model.limitTo(limit))));
        MenuButton menu =
                Widgets.styled(new MenuButton(null, new FontIcon(Feather.MORE_HORIZONTAL)), "flat", "no-arrow");
        menu.setId("timeline-more");
        Widgets.described(menu, "Save, discard or limit the recording");
        rest.forEach(command -> menu.getItems().add(command.menuItem()));
        return menu;
    }

    private void save() {
        FileChooser dialog = new FileChooser();
        dialog.setTitle("Save recording");
        dialog.setInitialFileName(
                model.session.info().getValue().name().replaceAll("[^\\p{L}\\p{N}_-]+", "-") + RecordingFile.ENDING);
        dialog.getExtensionFilters().add(new FileChooser.ExtensionFilter("Recordings", "*" + RecordingFile.ENDING));
        File chosen = dialog.showSaveDialog(
                root.getScene() == null ? null : root.getScene().getWindow());
        if (chosen != null) {
            var unused = model.save(chosen.toPath());
        }
    }

    /** Every command brings the panel to the front, where its outcome shows. */
    private EditorCommand command(String title, String keys, ObservableBooleanValue enabled, Runnable action) {
        EditorCommand command = WORLD.command("Timeline > " + title, keys, enabled, () -> {
            toFront.run();
            action.run();
        });
        commands.add(command);
        return command;
    }

    private static Button button(String id, Ikon icon, EditorCommand command) {
        Button button = command.iconButton(icon, "frame-button");
        button.setId(id);
        button.setMinWidth(Button.USE_PREF_SIZE);

        return button;
    }

    /** Sets the action that brings this panel to the front of its dock. */
    public void onRaise(Runnable raise) {
        toFront = raise;
    }

    /** Tells a listener whether the game is being recorded, now and for as long as the tab lives. */
    public void onRecording(Consumer<Boolean> listener) {
        model.state.subscribe(state -> listener.accept(state.recording()));
    }

    /** The picture of the recorded tick that is shown, or the nearest to it. */
    public ObservableValue<Optional<RecordedPicture>> picture() {
        return model.picture;
    }

    /** Shows what a breakpoint's hit in this tick did, beside the history of the selected entity. */
    public void showHit(long tick) {
        toFront.run();
        model.showOutcomeOf(tick, () -> changes.history.set(true));
    }

    @Override
    public Node node() {
        return root;
    }

    @Override
    public void setShown(boolean shown) {
        model.setShown(shown);
        changes.setShown(shown);
    }

    @Override
    public List<EditorCommand> commands() {
        return commands;
    }

    @Override
    public void close() {
        changes.setShown(false);
        model.close();
    }
}
