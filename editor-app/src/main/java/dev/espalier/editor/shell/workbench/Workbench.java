package dev.espalier.editor.shell.workbench;

import static dev.espalier.editor.document.session.EditorCommand.ALWAYS;
import static dev.espalier.editor.document.session.EditorCommand.Menu.VIEW;
import static dev.espalier.editor.shell.docking.PanelHome.BOTTOM;
import static dev.espalier.editor.shell.docking.PanelHome.BROWSER;
import static dev.espalier.editor.shell.docking.PanelHome.CENTRE;
import static dev.espalier.editor.shell.docking.PanelHome.INSPECTOR;
import static dev.espalier.editor.shell.docking.PanelHome.OUTLINE;
import static dev.espalier.editor.shell.docking.PanelHome.PALETTE;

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
import dev.espalier.editor.game.play.LiveMapService;
import dev.espalier.editor.game.play.LiveMaps;
import dev.espalier.editor.panels.assets.actions.AssetActions;
import dev.espalier.editor.panels.assets.actions.AssetFileActions;
import dev.espalier.editor.panels.assets.actions.AssetService;
import dev.espalier.editor.panels.assets.view.AssetBrowserPanel;
import dev.espalier.editor.panels.assets.view.PrefabCommands;
import dev.espalier.editor.panels.debug.DebugPanel;
import dev.espalier.editor.panels.debug.SystemsPanel;
import dev.espalier.editor.panels.hierarchy.HierarchyPanel;
import dev.espalier.editor.panels.inspector.GlobalsPanel;
import dev.espalier.editor.panels.inspector.InspectorPanel;
import dev.espalier.editor.panels.levels.LevelActions;
import dev.espalier.editor.panels.levels.LevelService;
import dev.espalier.editor.panels.levels.view.LevelBrowserPanel;
import dev.espalier.editor.panels.levels.view.NeighbourLevels;
import dev.espalier.editor.panels.levels.view.WorldPanel;
import dev.espalier.editor.panels.objects.ObjectsPanel;
import dev.espalier.editor.panels.palette.EntityPalettePanel;
import dev.espalier.editor.panels.search.ProjectSearchPanel;
import dev.espalier.editor.panels.sprites.SpritePicking;
import dev.espalier.editor.panels.tables.EntityTablePanel;
import dev.espalier.editor.panels.tables.PoolsPanel;
import dev.espalier.editor.panels.tables.console.ConsolePanel;
import dev.espalier.editor.panels.tiles.GameMapPainting;
import dev.espalier.editor.panels.tiles.LayersPanel;
import dev.espalier.editor.panels.tiles.TilesPanel;
import dev.espalier.editor.panels.tileset.TilesetService;
import dev.espalier.editor.panels.timeline.TimelinePanel;
import dev.espalier.editor.panels.viewport.ViewportPanel;
import dev.espalier.editor.scene.merge.view.ConflictsPanel;
import dev.espalier.editor.scene.migrate.MigratePanel;
import dev.espalier.editor.shell.docking.DockArea;
import dev.espalier.editor.shell.docking.DockCommands;
import dev.espalier.editor.shell.docking.DockedPanel;
import dev.espalier.editor.shell.docking.LayoutPreset;
import dev.espalier.editor.shell.docking.PanelHome;
import dev.espalier.editor.shell.settings.EditorSettings;
import dev.espalier.inspector.internal.discovery.EspalierHome;
import dev.espalier.reflect.internal.values.HandleBits;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import javafx.beans.InvalidationListener;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;

/** The panels of one document. */
public final class Workbench {
    /** The panels that every tab has, by the digit that shows them. */
    private static final List<String> NUMBERED =
            List.of("Hierarchy", "Pools", "Viewport", "Query", "Inspector", "Globals", "Tiles", "History", "Problems");

    private final ClientSession session;
    private final BorderPane root = new BorderPane();
    private final VBox banners = new VBox();
    private final ObjectProperty<LayoutPreset> preset;
    private final ObjectProperty<LayoutPreset> presetOfNewTabs;
    private final DockArea docks;
    private final DockCommands dockCommands;
    private final DockedPanel viewportTab;
    private final DockedPanel problemsTab;
    private final TilesPanel tiles;
    private final HierarchyPanel hierarchy;
    private final ConsolePanel console;
    private final Map<String, DockedPanel> tables = new HashMap<>();
    private final List<EditorCommand> showCommands = new ArrayList<>();
    private final List<List<EditorCommand>> sideCommands = new ArrayList<>();
    private boolean watchesProblems;

    /**
     * @param prepareWindow is given the scene of each floating window
     * @param commandsChanged is called whenever {@link #commands} would give other ones
     */
    public Workbench(
            EditorDocument document,
            AssetService library,
            TilesetService tilesets,
            LiveMapService maps,
            LevelService levels,
            EditorSettings settings,
            Consumer<Scene> prepareWindow,
            Runnable commandsChanged) {
        session = document.session();
        boolean file = document instanceof FileDocument;
        presetOfNewTabs =
                file ? settings.layouts().forFiles() : settings.layouts().forGames();
        preset = new SimpleObjectProperty<>(presetOfNewTabs.get());
        docks = new DockArea(settings.layouts(), preset, prepareWindow, commandsChanged);
        dockCommands = new DockCommands(docks);
        hierarchy = new HierarchyPanel(session);
        place("Hierarchy", Feather.LIST, hierarchy, OUTLINE);
        place("Pools", Feather.DATABASE, new PoolsPanel(session, this::openPool), OUTLINE)
                .hideInDesign();
        ViewportPanel viewport = new ViewportPanel(session);
        hierarchy.setThumbnails(viewport.thumbnails());
        viewportTab = place("Viewport", Feather.MAP, viewport, CENTRE);
        session.picking().onChange(() -> {
            if (session.picking().isWaiting()) {
                viewportTab.raise();
            }
        });
        console = new ConsolePanel(session);
        place("Query", Feather.SEARCH, console, CENTRE).hideInDesign();
        AssetActions assets = library.in(document, viewport);
        place("Inspector", Feather.SLIDERS, new InspectorPanel(session, assets), INSPECTOR);
        place("Globals", Feather.GLOBE, gated("globals", "has no globals.", new GlobalsPanel(session)), INSPECTOR)
                .hideInDesign();
        banners.getChildren().add(new ReadOnlyBanner(document));
        place("History", Feather.CLOCK, new HistoryPanel(session.history(), session.editable(), file), BOTTOM);
        problemsTab = place(
                "Problems", Feather.ALERT_TRIANGLE, new ProblemsPanel(document, viewport, this::tileFindings), BOTTOM);
        countProblems(document);
        if (file) {
            MigratePanel migrate =
                    new MigratePanel(session, session.history().state().map(UndoHistory.State::done));
            DockedPanel tab = place("Migrate", Feather.SHUFFLE, migrate, BOTTOM);
            migrate.onRaise(tab::raise);
            migrate.onCount(tab::setCount);
        }
        if (document instanceof LiveDocument live) {
            DebugPanel debug = new DebugPanel(session);
            ObjectsPanel objects = new ObjectsPanel(
                    session, EspalierHome.directory(), live.address().program());
            DockedPanel objectsTab =
                    place("Objects", Feather.LAYERS, objects, CENTRE).hideInDesign();
            SystemsPanel systems = new SystemsPanel(session, debug.heldAfter());
            systems.onShowSystem(system -> {
                objects.showSystem(system);
                objectsTab.raise();
            });
            place("Systems", Feather.CPU, systems, BOTTOM);
            debug.onRaise(place("Debug", Feather.CROSSHAIR, debug, BOTTOM)::raise);
            banners.getChildren().add(debug.banner());
            TimelinePanel timeline = TimelinePanel.ofGame(session);
            placeTimeline(timeline);
            debug.onShowInTimeline(timeline::showHit);
            new GameTabs(session, viewportTab, timeline.picture())
                    .addWhenOffered(
                            viewport,
                            this::placeBesideViewport,
                            (title, icon, panel) -> place(title, icon, panel, BOTTOM),
                            commandsChanged);
        } else if (document instanceof RecordingDocument recording) {
            TimelinePanel timeline = TimelinePanel.ofFile(recording);
            placeTimeline(timeline).raise();
            if (!recording.recording().pictures().isEmpty()) {
                new GameTabs(session, viewportTab, timeline.picture()).addForRecording(this::placeBesideViewport);
            }
        }

        place("Palette", Feather.PLUS_SQUARE, new EntityPalettePanel(assets, viewport), PALETTE);
        tiles = new TilesPanel(session, viewport);
        session.history().followUp(tiles.followUp());
        Optional<LiveMaps> gameMaps =
                document instanceof LiveDocument live ? Optional.of(maps.of(live)) : Optional.empty();
        Optional<GameMapPainting> painting =
                gameMaps.map(it -> new GameMapPainting(session, it, viewport, viewport::gameView));
        EditorPanel ownTiles = gated(
                "levels", "cannot hold tile layers. Paint a level in its own tab; saving sends it to the game.", tiles);
        EditorPanel ownLayers = gated("levels", "has no layers.", new LayersPanel(tiles));
        DockedPanel tilesTab = place(
                "Tiles", Feather.GRID, painting.map(it -> it.tiles(ownTiles)).orElse(ownTiles), PALETTE);
        gameMaps.ifPresent(it -> banners.getChildren().add(new GameMapBanner(it, map -> {
            painting.orElseThrow().choose(map);
            viewportTab.raise();
            tilesTab.raise();
        })));
        sideCommands.replaceAll(group -> group.stream()
                .map(command -> tiles.alsoForTiles(command, tilesTab::raise))
                .map(command -> painting.map(it -> it.alsoForTiles(command, tilesTab::raise))
                        .orElse(command))
                .toList());
        AssetFileActions files = library.filesIn(document, assets);
        place("Prefabs", Feather.BOX, AssetBrowserPanel.ofPrefabs(assets, files), BROWSER);
        place("Assets", Feather.IMAGE, AssetBrowserPanel.ofAssets(assets, files), BROWSER);
        if (document instanceof FileDocument level) {
            placeLevels(levels.in(level, assets, files), viewport);
        }
        place("Layers", Feather.LAYERS, painting.map(it -> it.layers(ownLayers)).orElse(ownLayers), BROWSER);
        sideCommands.add(
                new SpritePicking(session, viewport, root, tiles::knownTilesets, tiles::assetsEndingIn).commands());
        sideCommands.add(PrefabCommands.install(assets, viewport, () -> banners));
        if (document instanceof FileDocument opened) {
            ConflictsPanel conflicts = new ConflictsPanel(opened);
            DockedPanel tab = place("Conflicts", Feather.GIT_MERGE, conflicts, BOTTOM);
            conflicts.onCount(count -> {
                tab.setCount(count);
                if (count > 0) {
                    tab.raise();
                }
            });
        }
        TilesetTabs tileset = new TilesetTabs(docks, viewportTab, document, viewport.images());
        tiles.setHost(tilesets.hostOf(document, tileset));
        showCommands.add(VIEW.command("Show > Tileset", ALWAYS, () -> {
            String selected = session.selection().primary();
            tileset.edit(selected == null ? HandleBits.NONE : HandleBits.parse(selected), null);
        }));
        if (file) {
            tileset.openIfDocumentIsTileset(viewport);
        }

        root.setCenter(docks.node());
        root.setTop(banners);
        session.editable().subscribe(editable -> {
            docks.node().getStyleClass().remove("read-only");
            if (!editable) {
                docks.node().getStyleClass().add("read-only");
            }
        });
    }

    public Node node() {
        return root;
    }

    public DockArea docks() {
        return docks;
    }

    /** The layout that this tab is in. */
    public ObjectProperty<LayoutPreset> preset() {
        return preset;
    }

    /** Switches this tab's layout, and makes it the one that tabs of its kind open in. */
    public void choose(LayoutPreset other) {
        preset.set(other);
        presetOfNewTabs.set(other);
    }

    /** Adds a panel that belongs to the whole window to the bottom dock, and returns an action that raises it. */
    public Runnable addBelow(String title, Ikon icon, EditorPanel panel) {
        return place(title, icon, panel, BOTTOM)::raise;
    }

    public void addBanner(Node banner) {
        banners.getChildren().add(banner);
    }

    public void addProjectSearch(ProjectSearchPanel search) {
        search.onRaise(place("All Levels", Feather.SEARCH, search, BOTTOM)::show);
        hierarchy.onSearchAllLevels(search::searchNames);
        hierarchy.addToMenu(search.findUsagesCommand());
        console.onQueryAllLevels(search::runQuery);
    }

    public void raiseProblems() {
        problemsTab.raise();
    }

    public void setShown(boolean shown) {
        docks.setShown(shown);
        if (shown) {
            tiles.reloadTilesets();
        }
    }

    /** The panels' commands, a group each. The centre's panels share titles and keys, so only those in front count. */
    public List<List<EditorCommand>> commands() {
        List<List<EditorCommand>> groups = new ArrayList<>(sideCommands);
        docks.inFront(CENTRE).forEach(front -> groups.add(front.panel().commands()));
        groups.add(showCommands);
        groups.add(dockCommands.group());
        return groups;
    }

    /** Puts the focus into the centre, whose plain keys are the tools'. */
    public void focus() {
        dockCommands.focusCentre();
    }

    public void close() {
        docks.close();
    }

    private DockedPanel place(String title, Ikon icon, EditorPanel panel, PanelHome home) {
        DockedPanel tab = offer(title, docks.add(title, icon, panel, home));
        if (home != CENTRE) {
            sideCommands.add(panel.commands().stream()
                    .map(command -> command.menu() == EditorCommand.Menu.ENTITY || home == INSPECTOR || home == PALETTE
                            ? revealing(tab, command)
                            : command)
                    .toList());
        }
        return tab;
    }

    private DockedPanel placeBesideViewport(String title, Ikon icon, EditorPanel panel) {
        return offer(title, docks.addAfter(viewportTab, title, icon, panel));
    }

    private DockedPanel offer(String title, DockedPanel tab) {
        int number = NUMBERED.indexOf(title) + 1;
        showCommands.add(VIEW.command("Show > " + title, number == 0 ? "" : "Shortcut+" + number, ALWAYS, tab::show));
        return tab;
    }

    private EditorPanel gated(String capability, String lack, EditorPanel panel) {
        return new CapabilityGatedPanel(session, capability, lack, panel);
    }

    private void placeLevels(LevelActions actions, ViewportPanel viewport) {
        WorldPanel world = new WorldPanel(actions);
        world.onRaise(placeBesideViewport("World", Feather.LAYOUT, world)::raise);
        actions.model.onRaiseBrowser(place("Levels", Feather.MAP, new LevelBrowserPanel(actions), BROWSER)::raise);
        NeighbourLevels.install(actions, viewport, viewportTab::raise);
    }

    private DockedPanel placeTimeline(TimelinePanel timeline) {
        DockedPanel tab = place("Timeline", Feather.REWIND, timeline, BOTTOM);
        timeline.onRaise(tab::raise);
        timeline.onRecording(on -> tab.setSuffix(on ? "●" : ""));
        return tab;
    }

    /** A command such as Rename needs its panel on screen. */
    private static EditorCommand revealing(DockedPanel tab, EditorCommand command) {
        return command.doing(command.enabled(), () -> {
            tab.raise();
            command.action().run();
        });
    }

    private void openPool(String name) {
        tables.computeIfAbsent(
                        name,
                        absent -> docks.add(
                                        name + " Table", Feather.GRID, EntityTablePanel.ofPool(session, name), CENTRE)
                                .labelled(name)
                                .makeClosable(() -> tables.remove(name)))
                .raise();
    }

    private CompletableFuture<List<DocumentFinding>> tileFindings() {
        return tiles.findings();
    }

    private void countProblems(EditorDocument document) {
        InvalidationListener update =
                changed -> problemsTab.setCount(document.findings().size());
        document.findings().addListener(update);
        update.invalidated(document.findings());
        // In Design, the problems that a file opens with are left to the message and the status bar.
        document.onAlarm(() -> {
            if (watchesProblems || preset.get() != LayoutPreset.DESIGN) {
                problemsTab.raise();
            }
        });
        watchesProblems = true;
    }
}
