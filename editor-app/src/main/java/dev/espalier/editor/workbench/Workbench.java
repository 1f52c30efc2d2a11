package dev.espalier.editor.workbench;

import dev.espalier.editor.assets.actions.AssetActions;
import dev.espalier.editor.assets.actions.Library;
import dev.espalier.editor.assets.view.BrowserPanel;
import dev.espalier.editor.assets.view.PrefabCommands;
import dev.espalier.editor.commands.Menus;
import dev.espalier.editor.console.ConsolePanel;
import dev.espalier.editor.debug.DebugPanel;
import dev.espalier.editor.debug.SystemsPanel;
import dev.espalier.editor.document.ClientSession;
import dev.espalier.editor.document.Document;
import dev.espalier.editor.document.FileDocument;
import dev.espalier.editor.document.LiveDocument;
import dev.espalier.editor.document.RecordingDocument;
import dev.espalier.editor.hierarchy.HierarchyPanel;
import dev.espalier.editor.history.History;
import dev.espalier.editor.history.HistoryPanel;
import dev.espalier.editor.inspector.GlobalsPanel;
import dev.espalier.editor.inspector.InspectorPanel;
import dev.espalier.editor.merge.ConflictsPanel;
import dev.espalier.editor.migrate.MigratePanel;
import dev.espalier.editor.pools.PoolsPanel;
import dev.espalier.editor.pools.TablePanel;
import dev.espalier.editor.session.Command;
import dev.espalier.editor.session.Panel;
import dev.espalier.editor.settings.Settings;
import dev.espalier.editor.settings.Settings.Size;
import dev.espalier.editor.theme.Focus;
import dev.espalier.editor.theme.Theme;
import dev.espalier.editor.tiles.TilesPanel;
import dev.espalier.editor.timeline.TimelinePanel;
import dev.espalier.editor.viewport.ViewportPanel;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import javafx.beans.InvalidationListener;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.geometry.Side;
import javafx.scene.Node;
import javafx.scene.control.Tab;
import javafx.scene.input.KeyCombination;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;

/** The panels of one document, in five docks. */
public final class Workbench {
    /** The panels that every tab has, by the digit that shows them. */
    private static final List<String> NUMBERED =
            List.of("Hierarchy", "Pools", "Viewport", "Query", "Inspector", "Globals", "Tiles", "History", "Problems");

    private final ClientSession session;
    private final BorderPane root = new BorderPane();
    private final Dock left = new Dock("Hierarchy and pools");
    private final Dock centre = new Dock("Viewport and tables");
    private final Dock right = new Dock("Inspector and globals");
    private final Dock bottom = new Dock("History, problems and systems");
    private final Dock browsers = new Dock("Prefabs and assets");
    private final List<Dock> docks = List.of(left, browsers, centre, bottom, right);
    private final BottomSplit middle;
    private final Map<String, Tab> tables = new HashMap<>();
    private final List<Command> showCommands = new ArrayList<>();
    private final List<List<Command>> sideCommands = new ArrayList<>();

    /** Calls {@code commandsChanged} whenever {@link #commands} would give other ones. */
    public Workbench(Document document, Library library, Settings settings, Runnable commandsChanged) {
        session = document.session();
        middle = new BottomSplit(centre, bottom, settings.size(Size.BOTTOM_DOCK));
        place(left, "Hierarchy", Feather.LIST, new HierarchyPanel(session));
        place(left, "Pools", Feather.DATABASE, new PoolsPanel(session, this::openPool));
        ViewportPanel viewport = new ViewportPanel(session);
        Tab viewportTab = place(centre, "Viewport", Feather.MAP, viewport);
        session.picking().onChange(() -> {
            if (session.picking().isWaiting()) {
                select(viewportTab);
            }
        });
        place(centre, "Query", Feather.SEARCH, new ConsolePanel(session));
        AssetActions assets = library.in(document, viewport);
        place(right, "Inspector", Feather.SLIDERS, new InspectorPanel(session, assets));
        place(
                right,
                "Globals",
                Feather.GLOBE,
                new GatedPanel(session, "globals", "has no globals.", new GlobalsPanel(session)));
        VBox banners = new VBox(new Banner(document));
        boolean file = document instanceof FileDocument;
        place(bottom, "History", Feather.CLOCK, new HistoryPanel(session.history(), session.editable(), file));
        countProblems(
                document, place(bottom, "Problems", Feather.ALERT_TRIANGLE, new ProblemsPanel(document, viewport)));
        if (file) {
            MigratePanel migrate =
                    new MigratePanel(session, session.history().state().map(History.State::done));
            Tab tab = place(bottom, "Migrate", Feather.SHUFFLE, migrate);
            migrate.onRaise(() -> select(tab));
            migrate.onCount(count -> tab.setText(count == 0 ? "Migrate" : "Migrate (" + count + ")"));
        }
        if (document instanceof LiveDocument) {
            DebugPanel debug = new DebugPanel(session);
            place(bottom, "Systems", Feather.CPU, new SystemsPanel(session, debug.heldAfter()));
            Tab tab = place(bottom, "Debug", Feather.CROSSHAIR, debug);
            debug.onRaise(() -> select(tab));
            banners.getChildren().add(debug.banner());
            TimelinePanel timeline = TimelinePanel.ofGame(session);
            placeTimeline(timeline);
            debug.onShowInTimeline(timeline::showHit);
        } else if (document instanceof RecordingDocument recording) {
            select(placeTimeline(TimelinePanel.ofFile(recording)));
        }

        place(
                right,
                "Tiles",
                Feather.GRID,
                new GatedPanel(session, "levels", "cannot hold tile layers.", new TilesPanel(session, viewport)));
        place(browsers, "Prefabs", Feather.BOX, BrowserPanel.ofPrefabs(assets));
        place(browsers, "Assets", Feather.IMAGE, BrowserPanel.ofAssets(assets));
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
        centre.node().getSelectionModel().selectedItemProperty().subscribe(commandsChanged);

        Region side = new SideSplit(left.node(), Side.BOTTOM, browsers.node(), settings.size(Size.BROWSER_DOCK));
        Region main = new SideSplit(middle.node(), Side.LEFT, side, settings.size(Size.LEFT_DOCK));
        root.setCenter(new SideSplit(main, Side.RIGHT, right.node(), settings.size(Size.RIGHT_DOCK)));
        root.setTop(banners);
        session.editable()
                .subscribe(editable -> root.getStyleClass().setAll(editable ? List.of() : List.of("read-only")));
        root.getStylesheets().add(Theme.sheet(Workbench.class, "workbench.css"));
    }

    public Node node() {
        return root;
    }

    /** Adds a panel that belongs to the whole window to the bottom dock, and returns an action that raises it. */
    public Runnable addBelow(String title, Ikon icon, Panel panel) {
        Tab tab = place(bottom, title, icon, panel);
        return () -> select(tab);
    }

    public void setShown(boolean shown) {
        docks.forEach(dock -> dock.setShown(shown));
    }

    /** The panels' commands, a group each. Tables share titles and keys, so only the front table's are included. */
    public List<List<Command>> commands() {
        List<List<Command>> groups = new ArrayList<>(sideCommands);
        centre.front().ifPresent(panel -> groups.add(panel.commands()));
        groups.add(showCommands);
        groups.add(middle.commands());
        groups.add(List.of(
                viewCommand("Next Dock", "F3", () -> moveFocus(1)),
                viewCommand("Previous Dock", "Shift+F3", () -> moveFocus(-1))));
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
                .filter(place -> Focus.isIn(docks.get(place).node()))
                .findFirst()
                .orElse(by > 0 ? -1 : 0);
        docks.get(Math.floorMod(from + by, docks.size())).focus();
    }

    private static Command viewCommand(String title, @Nullable String keys, Runnable action) {
        return new Command(
                Command.Menu.VIEW,
                title,
                keys == null ? null : KeyCombination.valueOf(keys),
                new SimpleBooleanProperty(true),
                action);
    }

    public void close() {
        docks.forEach(Dock::close);
    }

    private Tab place(Dock dock, String title, Ikon icon, Panel panel) {
        Tab tab = dock.add(title, icon, panel);
        int number = NUMBERED.indexOf(title) + 1;
        showCommands.add(viewCommand("Show" + Menus.SUBMENU + title, number == 0 ? null : "Shortcut+" + number, () -> {
            select(tab);
            dock.focus();
        }));
        if (!dock.equals(centre)) {
            sideCommands.add(panel.commands().stream()
                    .map(command -> command.menu() == Command.Menu.ENTITY || dock.equals(right)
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
    private Command revealing(Tab tab, Command command) {
        return new Command(command.menu(), command.title(), command.shortcut(), command.enabled(), () -> {
            select(tab);
            command.action().run();
        });
    }

    private void openPool(String name) {
        select(tables.computeIfAbsent(name, absent -> {
            int beforeQuery = centre.node().getTabs().size() - 1;
            Tab tab = centre.add(beforeQuery, name, Feather.GRID, TablePanel.ofPool(session, name));
            tab.setClosable(true);
            tab.setOnClosed(event -> {
                tables.remove(name);
                centre.remove(tab);
            });
            return tab;
        }));
    }

    private void countProblems(Document document, Tab tab) {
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
