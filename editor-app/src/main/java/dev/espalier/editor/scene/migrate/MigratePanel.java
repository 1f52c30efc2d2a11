package dev.espalier.editor.scene.migrate;

import static dev.espalier.editor.document.session.EditorCommand.Menu.EDIT;

import dev.espalier.editor.document.session.EditorCommand;
import dev.espalier.editor.document.session.EditorPanel;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.ui.widgets.DisplayText;
import dev.espalier.editor.ui.widgets.SearchableChoiceBox;
import dev.espalier.editor.ui.widgets.Widgets;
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
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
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
                            Widgets.hint(
                                    model.hasSchema()
                                            ? "The game knows every type, field and constant in this file."
                                            : "To map what the game has renamed, put this file in a project and export the game's types with espalier schema."));
        }
    }

    private Node row(UnknownNameMapper.Found found) {
        UnknownName name = found.unknown();
        Label what = Widgets.label(name.key() + "  ·  unknown "
                + name.sort().name().toLowerCase(Locale.ROOT) + ", " + DisplayText.count(found.uses(), "use", "uses"));
        StringProperty chosen = new SimpleStringProperty(found.likely());
        ComboBox<String> target = SearchableChoiceBox.of("New name of " + name.key(), found::options, chosen);
        target.setPromptText("New name");
        target.setPrefWidth(170);
        target.setMinWidth(170);

        Button map = Widgets.button(
                Feather.ARROW_RIGHT, "Map", () -> apply(name, new UnknownNameChoice.MapTo(chosen.get())));
        map.setAccessibleText("Map " + name.key());
        map.disableProperty().bind(chosen.isNull().or(Bindings.not(session.editable())));
        Button drop = Widgets.button(Feather.TRASH_2, "Drop", () -> apply(name, UnknownNameChoice.DROP));
        drop.setAccessibleText("Drop " + name.key());
        drop.disableProperty().bind(Bindings.not(session.editable()));
        return Widgets.row("frame-row", what, Widgets.spacer(), target, map, drop);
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
                command(
                        "Map a Name…",
                        () -> !model.unknown().isEmpty(),
                        () -> offer("Name to map", MigratePanel::mappings)),
                command(
                        "Drop a Name…",
                        () -> !model.unknown().isEmpty(),
                        () -> offer("Name to drop", found -> Stream.of(UnknownNameChoice.DROP))),
                command(
                        "Map Every Name to Its Suggestion",
                        () -> model.unknown().stream().anyMatch(found -> found.likely() != null),
                        () -> thenSearch(model.mapSuggested())),
                command(
                        "Drop Every Unknown Name",
                        () -> !model.unknown().isEmpty(),
                        () -> thenSearch(model.dropAll())));
    }

    private void offer(String name, Function<UnknownNameMapper.Found, Stream<UnknownNameChoice>> choices) {
        toFront.run();
        List<Offer> offers = model.unknown().stream()
                .flatMap(found -> choices.apply(found).map(choice -> new Offer(found, choice)))
                .toList();
        if (offers.isEmpty()) {
            session.announce("The game has no name to map to.");
        } else {
            SearchableChoiceBox.ask(
                    root, name, offers, Offer::title, offer -> apply(offer.found.unknown(), offer.choice));
        }
    }

    private static Stream<UnknownNameChoice> mappings(UnknownNameMapper.Found found) {
        return found.options().stream()
                .sorted(Comparator.comparing(target -> !target.equals(found.likely())))
                .map(UnknownNameChoice.MapTo::new);
    }

    private record Offer(UnknownNameMapper.Found found, UnknownNameChoice choice) {
        String title() {
            return found.unknown().key() + (choice instanceof UnknownNameChoice.MapTo to ? " → " + to.name() : "")
                    + "  ·  " + DisplayText.count(found.uses(), "use", "uses");
        }
    }

    private EditorCommand command(String title, BooleanSupplier useful, Runnable action) {
        return EDIT.command(
                "Migrate > " + title,
                Bindings.createBooleanBinding(useful::getAsBoolean, model.unknown())
                        .and(session.editable()),
                action);
    }

    private void compare() {
        var unused = model.search()
                .thenRun(() -> session.announce(
                        model.hasSchema()
                                ? DisplayText.count(model.unknown().size(), "name is", "names are")
                                        + " unknown to the game; see Migrate."
                                : "There is no exported schema to compare with; see Migrate."));
    }

    @Override
    public void close() {
        shown = false;
        following.unsubscribe();
    }
}
