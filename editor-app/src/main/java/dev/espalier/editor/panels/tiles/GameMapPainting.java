package dev.espalier.editor.panels.tiles;

import dev.espalier.editor.document.session.EditorCommand;
import dev.espalier.editor.document.session.EditorPanel;
import dev.espalier.editor.document.session.SessionCapabilities;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.game.play.LiveMapDraft;
import dev.espalier.editor.game.play.LiveMaps;
import dev.espalier.editor.game.play.LiveMaps.GameMapFile;
import dev.espalier.editor.panels.viewport.Viewport;
import dev.espalier.editor.panels.viewport.render.BoundingRect;
import dev.espalier.editor.ui.tasks.UserFeedback;
import dev.espalier.editor.ui.theme.EditorTheme;
import dev.espalier.editor.ui.widgets.Widgets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.scene.Node;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/**
 * Points the Tiles and Layers panels of a live tab at a Tiled map that the game has loaded, in place of the layers of its
 * world. A map's file is read when one of those panels is first shown.
 */
public final class GameMapPainting {
    private static final String OWN_LAYERS = "The world's own layers";

    /** The tools on the copy of one map. */
    private record MapTools(LiveMapDraft draft, GameMapViewport viewport, TilesPanel tiles, LayersPanel layers) {}

    private final WorldSession session;
    private final LiveMaps maps;
    private final Viewport viewport;
    private final Supplier<@Nullable BoundingRect> gameView;
    private final Map<LiveMapDraft, MapTools> made = new HashMap<>();
    private final ObjectProperty<Optional<GameMapFile>> chosen = new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<Optional<MapTools>> tools = new SimpleObjectProperty<>(Optional.empty());
    private final StringProperty status = new SimpleStringProperty("");
    private final List<SwitchingPanel> panels = new ArrayList<>();
    private boolean prefersOwnLayers;

    /** {@code gameView} gives the part of the world that the game's camera shows, if that is known. */
    public GameMapPainting(
            WorldSession session, LiveMaps maps, Viewport viewport, Supplier<@Nullable BoundingRect> gameView) {
        this.session = session;
        this.maps = maps;
        this.viewport = viewport;
        this.gameView = gameView;
        maps.maps().subscribe(this::followGame);
        chosen.subscribe(this::load);
        tools.subscribe((before, now) -> {
            before.ifPresent(it -> it.viewport.setActive(false));
            now.ifPresent(it -> it.viewport.setActive(true));
        });
    }

    /** The chosen map stays while the game draws it, or draws none. */
    private void followGame(List<GameMapFile> all) {
        Optional<GameMapFile> first = all.stream().findFirst().filter(it -> !prefersOwnLayers);
        chosen.set(chosen.get()
                .flatMap(before -> all.stream()
                        .filter(it -> it.map().source().equals(before.map().source()))
                        .filter(it -> it.map().unitScale() > 0 || before.map().unitScale() == 0)
                        .findFirst())
                .or(() -> first));
    }

    /** Makes a map the one to paint. */
    public void choose(GameMapFile map) {
        prefersOwnLayers = false;
        chosen.set(Optional.of(map));
    }

    private void load() {
        GameMapFile map = chosen.get().orElse(null);
        Path file = map == null ? null : map.file();
        if (tools.get().filter(it -> it.draft.file().equals(file)).isPresent()) {
            return;
        }
        status.set(
                map != null && file == null
                        ? "The game read " + map.map().name()
                                + " from its class path, and its source was not found. Open that file and save it, to send it to the game."
                        : "");
        tools.set(Optional.empty());
        if (map != null && file != null && panels.stream().anyMatch(panel -> panel.shown)) {
            status.set("Reading " + map + "…");
            var unused = maps.draftOf(map).whenComplete((draft, failure) -> {
                if (chosen.get().filter(it -> file.equals(it.file())).isEmpty()) {
                    return;
                }
                status.set(failure == null ? "" : UserFeedback.describe(failure));
                if (failure == null) {
                    tools.set(Optional.of(made.computeIfAbsent(draft, this::toolsFor)));
                }
            });
        }
    }

    private MapTools toolsFor(LiveMapDraft draft) {
        GameMapViewport over = new GameMapViewport(draft.session(), draft::map, viewport, gameView);
        TilesPanel tiles = new TilesPanel(draft.session(), over);
        over.follow(tiles.model);
        draft.onSettled(over::settled);
        draft.session().history().followUp(tiles.followUp());
        return new MapTools(draft, over, tiles, new LayersPanel(tiles));
    }

    /** The tab's Tiles panel, given the one for its world's own layers. */
    public EditorPanel tiles(EditorPanel own) {
        return new SwitchingPanel(own, MapTools::tiles, true);
    }

    /** The tab's Layers panel, given the one for its world's own layers. */
    public EditorPanel layers(EditorPanel own) {
        return new SwitchingPanel(own, MapTools::layers, false);
    }

    /** Makes one of the window's commands, such as Cut, act on the map's tiles while they are being selected. */
    public EditorCommand alsoForTiles(EditorCommand command, Runnable showPanel) {
        return switching(command, it -> Optional.of(it.tiles.alsoForTiles(command, showPanel)));
    }

    private EditorCommand switching(EditorCommand own, Function<MapTools, Optional<EditorCommand>> counterpart) {
        ObjectProperty<EditorCommand> current = new SimpleObjectProperty<>(own);
        tools.subscribe(now -> current.set(now.flatMap(counterpart).orElse(own)));
        BooleanProperty enabled = new SimpleBooleanProperty();
        // A flatMap listens strongly, so the shared ALWAYS would keep every closed tab.
        current.subscribe(now -> enabled.bind(now.enabled()));
        return own.doing(enabled, () -> current.get().action().run());
    }

    private Node chooser() {
        MenuButton choice = Widgets.named(Widgets.stretch(new MenuButton()), "Map to paint");
        choice.setMnemonicParsing(false);
        choice.textProperty()
                .bind(chosen.map(it -> it.map(GameMapFile::toString).orElse(OWN_LAYERS)));
        choice.setOnShowing(event -> {
            choice.getItems()
                    .setAll(maps.maps().getValue().stream()
                            .map(map -> Widgets.item(map.map().name(), () -> choose(map)))
                            .toList());
            if (SessionCapabilities.hasNow(session, "levels")) {
                choice.getItems().add(Widgets.item(OWN_LAYERS, () -> {
                    prefersOwnLayers = true;
                    chosen.set(Optional.empty());
                }));
            }
        });
        choice.getItems().add(new MenuItem());
        HBox header =
                Widgets.styled(new HBox(6, Widgets.label("Map", "tiles-caption"), choice), "tiles-row", "tiles-header");
        maps.maps().subscribe(all -> Widgets.present(header, !all.isEmpty()));
        return header;
    }

    /** It lies below the tools, which would otherwise move under the pointer after the first stroke. */
    private Node notRebuiltNote() {
        Label note = Widgets.paragraph("", "tiles-advice");
        note.textProperty()
                .bind(tools.map(it -> it.orElse(null))
                        .flatMap(it -> it.draft.notRebuilt())
                        .orElse(""));
        return note;
    }

    private Node fileLink() {
        Hyperlink link =
                Widgets.styled(new Hyperlink("Edit objects and properties in the map's tab"), "tiles-map-link");
        link.setOnAction(event -> chosen.get().ifPresent(maps::open));
        chosen.subscribe(now -> Widgets.present(link, now.map(GameMapFile::file).isPresent()));
        return link;
    }

    /** Shows the world's own panel, or the same kind of panel for the chosen map. */
    private final class SwitchingPanel implements EditorPanel {
        private final EditorPanel own;
        private final Function<MapTools, EditorPanel> ofMap;
        private final BorderPane root = Widgets.styled(new BorderPane(), "tiles-panel");
        private final Label message = Widgets.hint("");
        private @Nullable EditorPanel current;
        private boolean shown;

        SwitchingPanel(EditorPanel own, Function<MapTools, EditorPanel> ofMap, boolean withChooser) {
            this.own = own;
            this.ofMap = ofMap;
            panels.add(this);
            root.setTop(withChooser ? chooser() : null);
            root.setBottom(withChooser ? new VBox(notRebuiltNote(), fileLink()) : fileLink());
            root.getStylesheets().add(EditorTheme.sheet(TilesPanel.class, "tiles.css"));
            message.textProperty().bind(status);
            chosen.subscribe(this::update);
            tools.subscribe(this::update);
            session.editable().subscribe(this::update);
            update();
        }

        private void update() {
            EditorPanel next =
                    chosen.get().isEmpty() ? own : tools.get().map(ofMap).orElse(null);
            if (current != null && !current.equals(next)) {
                current.setShown(false);
            }
            current = next;
            root.setCenter(next == null ? message : next.node());
            boolean usable = own.equals(next) || session.editable().get();
            root.getCenter().setDisable(!usable);
            if (next != null) {
                next.setShown(shown && usable);
            }
        }

        @Override
        public Node node() {
            return root;
        }

        @Override
        public void setShown(boolean now) {
            shown = now;
            load();
            update();
        }

        @Override
        public List<EditorCommand> commands() {
            return own.commands().stream()
                    .map(command -> switching(
                            command,
                            it -> ofMap.apply(it).commands().stream()
                                    .filter(each -> each.title().equals(command.title()))
                                    .findFirst()))
                    .toList();
        }

        @Override
        public void close() {
            shown = false;
            own.close();
            for (MapTools each : made.values()) {
                ofMap.apply(each).close();
                each.viewport.close();
            }
        }
    }
}
