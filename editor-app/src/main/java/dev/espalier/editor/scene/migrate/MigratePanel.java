package dev.espalier.editor.scene.migrate;

import dev.espalier.editor.document.session.EditorCommand;
import dev.espalier.editor.document.session.EditorPanel;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.panels.fields.view.SearchPopup;
import dev.espalier.editor.shell.commands.CommandMenuBar;
import dev.espalier.editor.ui.widgets.CommonWidgets;
import dev.espalier.reflect.internal.migration.UnknownName;
import dev.espalier.reflect.internal.migration.UnknownNameChoice;
import dev.espalier.reflect.schema.Schema;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.beans.InvalidationListener;
import javafx.beans.binding.Bindings;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.geometry.Insets;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import javafx.util.Subscription;
import org.kordamp.ikonli.feather.Feather;

/** A panel that lists each type, field or constant that the game no longer has, to be renamed or dropped. */
public final class MigratePanel implements EditorPanel {
    private final WorldSession session;
    private final MigrateModel model;
    private final VBox rows = new VBox(6);
    private final ScrollPane root = new ScrollPane(rows);
    private final Subscription following;
    private IntConsumer counted = count -> {};
    private Runnable toFront = () -> {};
    private boolean shown;

    /** {@code changes} fires whenever the world has been edited. */
    public MigratePanel(WorldSession session, ObservableValue<?> changes) {
        this(
                session,
                changes,
                () -> session.project()
                        .getValue()
                        .filter(project -> !project.gameTypes().types().isEmpty())
                        .map(project -> Schema.of(project.types())));
    }

    MigratePanel(WorldSession session, ObservableValue<?> changes, Supplier<Optional<Schema>> game) {
        this.session = session;
        model = new MigrateModel(session, game);
        rows.setPadding(new Insets(8, 12, 8, 12));
        root.setFitToWidth(true);
        root.setAccessibleText("Names that the game lacks");
        model.unknown().addListener((InvalidationListener) changed -> show());
        show();
        following = Subscription.combine(session.project().subscribe(project -> search()), changes.subscribe(change -> {
            if (shown) {
                search();
            }
        }));
    }

    /** Reports the number of names after each search. */
    public void onCount(IntConsumer listener) {
        counted = listener;
    }

    /** Sets the action that brings this panel to the front of its dock. */
    public void onRaise(Runnable raise) {
        toFront = raise;
    }

    private void search() {
        var unused = model.search().thenRun(this::show);
    }

    private void show() {
        counted.accept(model.unknown().size());
        rows.getChildren().setAll(model.unknown().stream().map(this::row).toList());
        if (model.unknown().isEmpty()) {
            rows.getChildren()
                    .add(
                            CommonWidgets.hint(
                                    model.hasSchema()
                                            ? "The game knows every type, field and constant in this file."
                                            : "To map what the game has renamed, put this file in a project and export the game's types with espalier schema."));
        }
    }

    private Node row(UnknownNameMapper.Found found) {
        UnknownName name = found.unknown();
        Label what = CommonWidgets.label(
                name.key() + "  ·  unknown " + name.sort().name().toLowerCase(Locale.ROOT) + ", "
                        + CommonWidgets.count(found.uses(), "use", "uses"));
        ComboBox<String> target = new ComboBox<>(FXCollections.observableArrayList(found.options()));
        target.setPromptText("New name");
        target.setValue(found.likely());
        target.setPrefWidth(170);
        target.setMinWidth(170);
        what.setTooltip(new Tooltip(what.getText()));
        target.setAccessibleText("New name of " + name.key());
        Button map = CommonWidgets.button(
                Feather.ARROW_RIGHT, "Map", () -> apply(name, new UnknownNameChoice.MapTo(target.getValue())));
        map.setAccessibleText("Map " + name.key());
        map.disableProperty().bind(target.valueProperty().isNull().or(Bindings.not(session.editable())));
        Button drop = CommonWidgets.button(Feather.TRASH_2, "Drop", () -> apply(name, UnknownNameChoice.DROP));
        drop.setAccessibleText("Drop " + name.key());
        drop.disableProperty().bind(Bindings.not(session.editable()));
        HBox row = new HBox(8, what, CommonWidgets.spacer(), target, map, drop);
        row.setAlignment(Pos.CENTER_LEFT);
        return row;
    }

    private void apply(UnknownName name, UnknownNameChoice choice) {
        thenSearch(model.apply(name, choice));
    }

    private void thenSearch(CompletableFuture<?> step) {
        var unused = step.thenRun(this::search);
    }

    @Override
    public Node node() {
        return root;
    }

    @Override
    public void setShown(boolean now) {
        shown = now;
        if (now) {
            search();
        }
    }

    @Override
    public List<EditorCommand> commands() {
        return List.of(
                command("Compare with the Game's Types", () -> true, this::compare),
                command("Map a Name…", () -> !model.unknown().isEmpty(), () -> offer("Name to map", this::mappings)),
                command("Drop a Name…", () -> !model.unknown().isEmpty(), () -> offer("Name to drop", this::dropping)),
                command(
                        "Map Every Name to Its Suggestion",
                        () -> model.unknown().stream().anyMatch(found -> found.likely() != null),
                        () -> thenSearch(model.mapSuggested())),
                command(
                        "Drop Every Unknown Name",
                        () -> !model.unknown().isEmpty(),
                        () -> thenSearch(model.dropAll())));
    }

    private void offer(String name, Function<UnknownNameMapper.Found, Stream<SearchPopup.Option>> options) {
        toFront.run();
        SearchPopup.among(
                        name,
                        name,
                        model.unknown().stream().flatMap(options).toList(),
                        "The game has no name to map to.")
                .open(root);
    }

    private Stream<SearchPopup.Option> mappings(UnknownNameMapper.Found found) {
        return found.options().stream()
                .sorted(Comparator.comparing(target -> !target.equals(found.likely())))
                .map(target -> option(found, " → " + target, new UnknownNameChoice.MapTo(target)));
    }

    private Stream<SearchPopup.Option> dropping(UnknownNameMapper.Found found) {
        return Stream.of(option(found, "", UnknownNameChoice.DROP));
    }

    private SearchPopup.Option option(UnknownNameMapper.Found found, String outcome, UnknownNameChoice choice) {
        return new SearchPopup.Option(
                found.unknown().key() + outcome,
                CommonWidgets.count(found.uses(), "use", "uses"),
                () -> apply(found.unknown(), choice));
    }

    private EditorCommand command(String title, BooleanSupplier useful, Runnable action) {
        return new EditorCommand(
                EditorCommand.Menu.EDIT,
                "Migrate" + CommandMenuBar.SUBMENU + title,
                null,
                Bindings.createBooleanBinding(useful::getAsBoolean, model.unknown())
                        .and(session.editable()),
                action);
    }

    private void compare() {
        var unused = model.search()
                .thenRun(() -> session.announce(
                        model.hasSchema()
                                ? CommonWidgets.count(model.unknown().size(), "name is", "names are")
                                        + " unknown to the game; see Migrate."
                                : "There is no exported schema to compare with; see Migrate."));
    }

    @Override
    public void close() {
        shown = false;
        following.unsubscribe();
    }
}
