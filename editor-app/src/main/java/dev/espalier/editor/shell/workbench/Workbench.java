package dev.espalier.editor.shell.workbench;

import static dev.espalier.editor.document.session.EditorCommand.ALWAYS;
import static dev.espalier.editor.document.session.EditorCommand.Menu.VIEW;

import dev.espalier.editor.document.ClientSession;
import dev.espalier.editor.document.DocumentFinding;
import dev.espalier.editor.document.EditorDocument;
import dev.espalier.editor.document.FileDocument;
import dev.espalier.editor.document.LiveDocument;
import dev.espalier.editor.document.RecordingDocument;
import dev.espalier.editor.document.history.HistoryPanel;
import dev.espalier.editor.document.history.UndoHistory;
import dev.espalier.editor.document.session.EditorCommand;
import dev.espalier.editor.document.session.EditorPanel;
import dev.espalier.editor.panels.assets.actions.AssetActions;
import dev.espalier.editor.panels.assets.actions.AssetService;
import dev.espalier.editor.panels.assets.view.AssetBrowserPanel;
import dev.espalier.editor.panels.assets.view.PrefabCommands;
import dev.espalier.editor.panels.debug.DebugPanel;
import dev.espalier.editor.panels.debug.SystemsPanel;
import dev.espalier.editor.panels.hierarchy.HierarchyPanel;
import dev.espalier.editor.panels.inspector.GlobalsPanel;
import dev.espalier.editor.panels.inspector.InspectorPanel;
import dev.espalier.editor.panels.objects.ObjectsPanel;
import dev.espalier.editor.panels.sprites.SpritePicking;
import dev.espalier.editor.panels.tables.EntityTablePanel;
import dev.espalier.editor.panels.tables.PoolsPanel;
import dev.espalier.editor.panels.tables.console.ConsolePanel;
import dev.espalier.editor.panels.tiles.LayersPanel;
import dev.espalier.editor.panels.tiles.TilesPanel;
import dev.espalier.editor.panels.tileset.TilesetService;
import dev.espalier.editor.panels.timeline.TimelinePanel;
import dev.espalier.editor.panels.viewport.ViewportPanel;
import dev.espalier.editor.scene.merge.view.ConflictsPanel;
import dev.espalier.editor.scene.migrate.MigratePanel;
import dev.espalier.editor.shell.settings.EditorSettings;
import dev.espalier.editor.shell.settings.EditorSettings.Size;
import dev.espalier.editor.ui.theme.EditorTheme;
import dev.espalier.editor.ui.widgets.FocusTraversal;
import dev.espalier.inspector.internal.discovery.EspalierHome;
import dev.espalier.reflect.internal.values.HandleBits;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import javafx.beans.InvalidationListener;
import javafx.geometry.Side;
import javafx.scene.Node;
import javafx.scene.control.Tab;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;

/** The panels of one document, in five docks. */
public final class Workbench {
    /** The panels that every tab has, by the digit that shows them. */
    private static final List<String> NUMBERED =
            List.of("Hierarchy", "Pools", "Viewport", "Query", "Inspector", "Globals", "Tiles", "History", "Problems");

    private final ClientSession session;
    private final BorderPane root = new BorderPane();
    private final PanelDock left = new PanelDock("Hierarchy and pools");
    private final PanelDock centre = new PanelDock("Viewport and tables");
    private final PanelDock right = new PanelDock("Inspector and globals");
    private final PanelDock bottom = new PanelDock("History, problems and systems");
    private final PanelDock browsers = new PanelDock("Prefabs and assets");
    private final List<PanelDock> docks = List.of(left, browsers, centre, bottom, right);
    private final BottomDockSplit middle;
    private final Tab queryTab;
    private final TilesPanel tiles;
    private final Map<String, Tab> tables = new HashMap<>();
    private final List<EditorCommand> showCommands = new ArrayList<>();
    private final List<List<EditorCommand>> sideCommands = new ArrayList<>();

    /** Calls {@code commandsChanged} whenever {@link #commands} would give other ones. */
    public Workbench(
            EditorDocument document,
            AssetService library,
            TilesetService tilesets,
            EditorSettings settings,
            Runnable commandsChanged) {
        session = document.session();
        middle = new BottomDockSplit(centre, bottom, settings.size(Size.BOTTOM_DOCK));
        HierarchyPanel hierarchy = new HierarchyPanel(session);
        place(left, "Hierarchy", Feather.LIST, hierarchy);
        place(left, "Pools", Feather.DATABASE, new PoolsPanel(session, this::openPool));
        ViewportPanel viewport = new ViewportPanel(session);
        hierarchy.setThumbnails(viewport.thumbnails());
        Tab viewportTab = place(centre, "Viewport", Feather.MAP, viewport);
        session.picking().onChange(() -> {
            if (session.picking().isWaiting()) {
                select(viewportTab);
            }
        });
        queryTab = place(centre, "Query", Feather.SEARCH, new ConsolePanel(session));
        AssetActions assets = library.in(document, viewport);
        place(right, "Inspector", Feather.SLIDERS, new InspectorPanel(session, assets));
        place(
                right,
                "Globals",
                Feather.GLOBE,
                new CapabilityGatedPanel(session, "globals", "has no globals.", new GlobalsPanel(session)));
        VBox banners = new VBox(new ReadOnlyBanner(document));
        boolean file = document instanceof FileDocument;
        place(bottom, "History", Feather.CLOCK, new HistoryPanel(session.history(), session.editable(), file));
        countProblems(
                document,
                place(
                        bottom,
                        "Problems",
                        Feather.ALERT_TRIANGLE,
                        new ProblemsPanel(document, viewport, this::tileFindings)));
        if (file) {
            MigratePanel migrate =
                    new MigratePanel(session, session.history().state().map(UndoHistory.State::done));
            Tab tab = place(bottom, "Migrate", Feather.SHUFFLE, migrate);
            migrate.onRaise(() -> select(tab));
            migrate.onCount(count -> tab.setText(count == 0 ? "Migrate" : "Migrate (" + count + ")"));
        }
        if (document instanceof LiveDocument live) {
            DebugPanel debug = new DebugPanel(session);
            ObjectsPanel objects = new ObjectsPanel(
                    session, EspalierHome.directory(), live.address().program());
            Tab objectsTab = place(centre, "Objects", Feather.LAYERS, objects);
            SystemsPanel systems = new SystemsPanel(session, debug.heldAfter());
            systems.onShowSystem(system -> {
                objects.showSystem(system);
                select(objectsTab);
            });
            place(bottom, "Systems", Feather.CPU, systems);
            Tab tab = place(bottom, "Debug", Feather.CROSSHAIR, debug);
            debug.onRaise(() -> select(tab));
            banners.getChildren().add(debug.banner());
            TimelinePanel timeline = TimelinePanel.ofGame(session);
            placeTimeline(timeline);
            debug.onShowInTimeline(timeline::showHit);
            new GameTabs(session, viewportTab, this::select, timeline.picture())
                    .addWhenOffered(
                            viewport,
                            this::placeBesideViewport,
                            (title, icon, panel) -> place(bottom, title, icon, panel),
                            commandsChanged);
        } else if (document instanceof RecordingDocument recording) {
            TimelinePanel timeline = TimelinePanel.ofFile(recording);
            select(placeTimeline(timeline));
            if (!recording.recording().pictures().isEmpty()) {
                new GameTabs(session, viewportTab, this::select, timeline.picture())
                        .addForRecording(this::placeBesideViewport);
            }
        }

        tiles = new TilesPanel(session, viewport);
        session.history().followUp(tiles.followUp());
        Tab tilesTab = place(
                right,
                "Tiles",
                Feather.GRID,
                new CapabilityGatedPanel(session, "levels", "cannot hold tile layers.", tiles));
        sideCommands.replaceAll(group -> group.stream()
                .map(command -> tiles.alsoForTiles(command, () -> select(tilesTab)))
                .toList());
        place(browsers, "Prefabs", Feather.BOX, AssetBrowserPanel.ofPrefabs(assets));
        place(browsers, "Assets", Feather.IMAGE, AssetBrowserPanel.ofAssets(assets));
        place(
                browsers,
                "Layers",
                Feather.LAYERS,
                new CapabilityGatedPanel(session, "levels", "has no layers.", new LayersPanel(tiles)));
        sideCommands.add(
                new SpritePicking(session, viewport, root, tiles::knownTilesets, tiles::assetsEndingIn).commands());
        sideCommands.add(PrefabCommands.install(assets, viewport, browsers::node));
        if (document instanceof FileDocument opened) {
            ConflictsPanel conflicts = new ConflictsPanel(opened);
            Tab tab = place(bottom, "Conflicts", Feather.GIT_MERGE, conflicts);
            conflicts.onCount(count -> {
                tab.setText(count == 0 ? "Conflicts" : "Conflicts (" + count + ")");
                if (count > 0) {
                    select(tab);
                }
            });
        }
        TilesetTabs tileset = new TilesetTabs(centre, right, document, viewport.images());
        tiles.setHost(tilesets.hostOf(document, tileset));
        showCommands.add(VIEW.command("Show > Tileset", ALWAYS, () -> {
            String selected = session.selection().primary();
            tileset.edit(selected == null ? HandleBits.NONE : HandleBits.parse(selected), null);
        }));
        if (file) {
            tileset.openIfDocumentIsTileset(viewport);
        }
        centre.node().getSelectionModel().selectedItemProperty().subscribe(commandsChanged);

        Region side = new SideDockSplit(left.node(), Side.BOTTOM, browsers.node(), settings.size(Size.BROWSER_DOCK));
        Region main = new SideDockSplit(middle.node(), Side.LEFT, side, settings.size(Size.LEFT_DOCK));
        root.setCenter(new SideDockSplit(main, Side.RIGHT, right.node(), settings.size(Size.RIGHT_DOCK)));
        root.setTop(banners);
        session.editable()
                .subscribe(editable -> root.getStyleClass().setAll(editable ? List.of() : List.of("read-only")));
        root.getStylesheets().add(EditorTheme.sheet(Workbench.class, "workbench.css"));
    }

    public Node node() {
        return root;
    }

    /** Adds a panel that belongs to the whole window to the bottom dock, and returns an action that raises it. */
    public Runnable addBelow(String title, Ikon icon, EditorPanel panel) {
        Tab tab = place(bottom, title, icon, panel);
        return () -> select(tab);
    }

    public void setShown(boolean shown) {
        docks.forEach(dock -> dock.setShown(shown));
        if (shown) {
            tiles.reloadTilesets();
        }
    }

    /** The panels' commands, a group each. Tables share titles and keys, so only the front table's are included. */
    public List<List<EditorCommand>> commands() {
        List<List<EditorCommand>> groups = new ArrayList<>(sideCommands);
        centre.front().ifPresent(panel -> groups.add(panel.commands()));
        groups.add(showCommands);
        groups.add(middle.commands());
        groups.add(List.of(
                VIEW.command("Next Dock", "F3", ALWAYS, () -> moveFocus(1)),
                VIEW.command("Previous Dock", "Shift+F3", ALWAYS, () -> moveFocus(-1))));
        return groups;
    }

    /** Brings each dock's first panel to the front. */
    public void resetDocks() {
        docks.forEach(dock -> dock.node().getSelectionModel().selectFirst());
        middle.reset();
    }

    /** Puts the focus into the centre, whose plain keys are the tools'. */
    public void focus() {
        centre.focus();
    }

    private void moveFocus(int by) {
        int from = IntStream.range(0, docks.size())
                .filter(place -> FocusTraversal.isIn(docks.get(place).node()))
                .findFirst()
                .orElse(by > 0 ? -1 : 0);
        docks.get(Math.floorMod(from + by, docks.size())).focus();
    }

    public void close() {
        docks.forEach(PanelDock::close);
    }

    private Tab place(PanelDock dock, String title, Ikon icon, EditorPanel panel) {
        return place(dock, dock.node().getTabs().size(), title, icon, panel);
    }

    private Tab placeBesideViewport(String title, Ikon icon, EditorPanel panel) {
        return place(centre, 1, title, icon, panel);
    }

    private Tab place(PanelDock dock, int index, String title, Ikon icon, EditorPanel panel) {
        Tab tab = dock.add(index, title, icon, panel);
        int number = NUMBERED.indexOf(title) + 1;
        showCommands.add(VIEW.command("Show > " + title, number == 0 ? "" : "Shortcut+" + number, ALWAYS, () -> {
            select(tab);
            dock.focus();
        }));
        if (!dock.equals(centre)) {
            sideCommands.add(panel.commands().stream()
                    .map(command -> command.menu() == EditorCommand.Menu.ENTITY || dock.equals(right)
                            ? revealing(tab, command)
                            : command)
                    .toList());
        }
        return tab;
    }

    private Tab placeTimeline(TimelinePanel timeline) {
        Tab tab = place(bottom, "Timeline", Feather.REWIND, timeline);
        timeline.onRaise(() -> select(tab));
        timeline.onRecording(on -> tab.setText(on ? "Timeline ●" : "Timeline"));
        return tab;
    }

    /** A command such as Rename needs its panel on screen. */
    private EditorCommand revealing(Tab tab, EditorCommand command) {
        return new EditorCommand(command.menu(), command.title(), command.shortcut(), command.enabled(), () -> {
            select(tab);
            command.action().run();
        });
    }

    private void openPool(String name) {
        select(tables.computeIfAbsent(name, absent -> {
            int beforeQuery = centre.node().getTabs().indexOf(queryTab);
            Tab tab = centre.add(beforeQuery, name, Feather.GRID, EntityTablePanel.ofPool(session, name));
            tab.setClosable(true);
            tab.setOnClosed(event -> {
                tables.remove(name);
                centre.remove(tab);
            });
            return tab;
        }));
    }

    private CompletableFuture<List<DocumentFinding>> tileFindings() {
        return tiles.findings();
    }

    private void countProblems(EditorDocument document, Tab tab) {
        InvalidationListener update = changed -> {
            int count = document.findings().size();
            tab.setText(count == 0 ? "Problems" : "Problems (" + count + ")");
        };
        document.findings().addListener(update);
        update.invalidated(document.findings());
        document.onAlarm(() -> select(tab));
    }

    private void select(Tab tab) {
        if (bottom.node().equals(tab.getTabPane())) {
            middle.unfold();
        }
        tab.getTabPane().getSelectionModel().select(tab);
    }
}
