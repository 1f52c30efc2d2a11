package dev.espalier.editor.migrate;

import dev.espalier.ecs.internal.migrate.Mapping;
import dev.espalier.editor.commands.Menus;
import dev.espalier.editor.fields.view.SearchPopup;
import dev.espalier.editor.session.Command;
import dev.espalier.editor.session.Panel;
import dev.espalier.editor.session.WorldSession;
import dev.espalier.editor.theme.Widgets;
import dev.espalier.reflect.internal.drift.Choice;
import dev.espalier.reflect.internal.drift.Unknown;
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
public final class MigratePanel implements Panel {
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
                            Widgets.hint(
                                    model.hasSchema()
                                            ? "The game knows every type, field and constant in this file."
                                            : "To map what the game has renamed, put this file in a project and export the game's types with espalier schema."));
        }
    }

    private Node row(Mapping.Found found) {
        Unknown name = found.unknown();
        Label what = Widgets.label(name.key() + "  ·  unknown "
                + name.sort().name().toLowerCase(Locale.ROOT) + ", " + Widgets.count(found.uses(), "use", "uses"));
        ComboBox<String> target = new ComboBox<>(FXCollections.observableArrayList(found.options()));
        target.setPromptText("New name");
        target.setValue(found.likely());
        target.setPrefWidth(170);
        target.setMinWidth(170);
        what.setTooltip(new Tooltip(what.getText()));
        target.setAccessibleText("New name of " + name.key());
        Button map = Widgets.button(Feather.ARROW_RIGHT, "Map", () -> apply(name, new Choice.MapTo(target.getValue())));
        map.setAccessibleText("Map " + name.key());
        map.disableProperty().bind(target.valueProperty().isNull().or(Bindings.not(session.editable())));
        Button drop = Widgets.button(Feather.TRASH_2, "Drop", () -> apply(name, Choice.DROP));
        drop.setAccessibleText("Drop " + name.key());
        drop.disableProperty().bind(Bindings.not(session.editable()));
        HBox row = new HBox(8, what, Widgets.spacer(), target, map, drop);
        row.setAlignment(Pos.CENTER_LEFT);
        return row;
    }

    private void apply(Unknown name, Choice choice) {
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
    public List<Command> commands() {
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

    private void offer(String name, Function<Mapping.Found, Stream<SearchPopup.Option>> options) {
        toFront.run();
        SearchPopup.among(
                        name,
                        name,
                        model.unknown().stream().flatMap(options).toList(),
                        "The game has no name to map to.")
                .open(root);
    }

    private Stream<SearchPopup.Option> mappings(Mapping.Found found) {
        return found.options().stream()
                .sorted(Comparator.comparing(target -> !target.equals(found.likely())))
                .map(target -> option(found, " → " + target, new Choice.MapTo(target)));
    }

    private Stream<SearchPopup.Option> dropping(Mapping.Found found) {
        return Stream.of(option(found, "", Choice.DROP));
    }

    private SearchPopup.Option option(Mapping.Found found, String outcome, Choice choice) {
        return new SearchPopup.Option(
                found.unknown().key() + outcome,
                Widgets.count(found.uses(), "use", "uses"),
                () -> apply(found.unknown(), choice));
    }

    private Command command(String title, BooleanSupplier useful, Runnable action) {
        return new Command(
                Command.Menu.EDIT,
                "Migrate" + Menus.SUBMENU + title,
                null,
                Bindings.createBooleanBinding(useful::getAsBoolean, model.unknown())
                        .and(session.editable()),
                action);
    }

    private void compare() {
        var unused = model.search()
                .thenRun(() -> session.announce(
                        model.hasSchema()
                                ? Widgets.count(model.unknown().size(), "name is", "names are")
                                        + " unknown to the game; see Migrate."
                                : "There is no exported schema to compare with; see Migrate."));
    }

    @Override
    public void close() {
        shown = false;
        following.unsubscribe();
    }
}
