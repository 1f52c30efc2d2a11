package dev.espalier.editor.shell.app;

import dev.espalier.editor.document.ConnectionState;
import dev.espalier.editor.document.EditorDocument;
import dev.espalier.editor.document.FileDocument;
import dev.espalier.editor.document.RecordingDocument;
import dev.espalier.editor.document.Workspace;
import dev.espalier.editor.document.session.EditorCommand;
import dev.espalier.editor.game.play.GameOutputPanel;
import dev.espalier.editor.panels.search.ProjectSearchPanel;
import dev.espalier.editor.shell.start.StartPage;
import dev.espalier.editor.shell.workbench.LdtkImportBanner;
import dev.espalier.editor.shell.workbench.Workbench;
import dev.espalier.editor.ui.widgets.Widgets;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.collections.ListChangeListener;
import javafx.scene.Scene;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.Region;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The start page, and a tab for each document of the workspace. */
final class DocumentTabs {
    private record Entry(Tab tab, Workbench bench, Runnable showOutput) {}

    private final WindowServices services;
    private final Consumer<Scene> prepareWindow;
    private final Runnable commandsChanged;
    private final TabPane tabs = Widgets.styled(new TabPane(), "documents");
    private final ObjectProperty<Workbench> frontBench = new SimpleObjectProperty<>();
    private final Tab start = new Tab("Start");
    private final Map<EditorDocument, Entry> entries = new HashMap<>();

    /** {@code covered} tells whether a card covers the tabs, and so has the focus. */
    DocumentTabs(
            WindowServices services,
            StartPage startPage,
            Consumer<Scene> prepareWindow,
            Runnable commandsChanged,
            BooleanSupplier covered) {
        this.services = services;
        this.prepareWindow = prepareWindow;
        this.commandsChanged = commandsChanged;
        start.setContent(startPage.node());
        start.setGraphic(new FontIcon(Feather.HOME));
        start.setClosable(false);
        tabs.setAccessibleText("Open worlds and files");
        tabs.setTabClosingPolicy(TabPane.TabClosingPolicy.ALL_TABS);
        // Arrow keys that a panel leaves unused would otherwise switch documents.
        tabs.setFocusTraversable(false);
        tabs.getTabs().add(start);

        services.player.onOutput(
                () -> front().ifPresent(entry -> entry.showOutput().run()));
        Workspace workspace = services.workspace;
        workspace.documents().addListener((ListChangeListener<EditorDocument>) change -> {
            while (change.next()) {
                change.getRemoved().forEach(this::remove);
                change.getAddedSubList().forEach(this::add);
            }
        });
        tabs.getSelectionModel()
                .selectedItemProperty()
                .subscribe(tab -> workspace.active().set(Optional.ofNullable((EditorDocument) tab.getUserData())));
        workspace.active().addListener((property, before, now) -> {
            tabs.getSelectionModel().select(front().map(Entry::tab).orElse(start));
            entries.forEach((document, entry) -> entry.bench().setShown(now.equals(Optional.of(document))));
            frontBench.set(front().map(Entry::bench).orElse(null));
            commandsChanged.run();
            // The focus would otherwise be left behind in the tab that was in front.
            if (!covered.getAsBoolean()) {
                front().ifPresentOrElse(entry -> focus(entry.bench()), startPage::focus);
            }
        });
    }

    private void focus(Workbench bench) {
        tabs.applyCss();
        bench.focus();
    }

    TabPane node() {
        return tabs;
    }

    /** The commands of the panels in front. */
    List<List<EditorCommand>> commands() {
        return front().map(entry -> entry.bench().commands()).orElse(List.of());
    }

    void cycle(int by) {
        int index = tabs.getSelectionModel().getSelectedIndex() + by;
        tabs.getSelectionModel().select(Math.floorMod(index, tabs.getTabs().size()));
    }

    /** The panels of the tab in front; null on the start page. */
    ObservableValue<Workbench> bench() {
        return frontBench;
    }

    private Optional<Entry> front() {
        return services.workspace.active().get().map(entries::get);
    }

    private void add(EditorDocument document) {
        services.links.install(document);
        Workbench bench = new Workbench(
                document,
                services.library,
                services.tilesets,
                services.maps,
                services.levels,
                services.settings,
                prepareWindow,
                commandsChanged);
        bench.addProjectSearch(new ProjectSearchPanel(services.projectSearch, document));
        if (document instanceof FileDocument scene && scene.importedFrom() != null) {
            Path ldtk = scene.importedFrom();
            bench.addBanner(
                    new LdtkImportBanner(scene, () -> services.ldtkImport().run(ldtk)));
        }
        Runnable showOutput = bench.addBelow("Output", Feather.TERMINAL, new GameOutputPanel(services.player.output()));
        Tab tab = new Tab(null, bench.node());
        tab.setUserData(document);
        tab.setTooltip(new Tooltip());
        tab.setOnCloseRequest(request -> {
            request.consume();
            services.closer.close(document);
        });
        Runnable label = () -> label(tab, document);
        document.title().subscribe(title -> label.run());
        document.session().history().state().subscribe(state -> label.run());
        document.session().link().subscribe(link -> label.run());
        entries.put(document, new Entry(tab, bench, showOutput));
        tabs.getTabs().add(tab);
    }

    private void remove(EditorDocument document) {
        Entry entry = entries.get(document);
        if (entry != null) {
            tabs.getTabs().remove(entry.tab());
            entries.remove(document);
            entry.bench().close();
        }
    }

    private static void label(Tab tab, EditorDocument document) {
        String title = document.title().getValue();
        if (document instanceof FileDocument file) {
            boolean pack = file.stored() != null && file.stored().format().equals("pack");
            tab.setText(file.session().history().state().getValue().dirty() ? title + " •" : title);
            tab.setGraphic(new FontIcon(pack ? Feather.PACKAGE : Feather.FILE_TEXT));
            tab.getTooltip()
                    .setText(
                            file.stored() == null
                                    ? "Not saved yet"
                                    : file.stored().path().toString());
        } else if (document instanceof RecordingDocument recording) {
            tab.setText(title);
            tab.setGraphic(new FontIcon(Feather.FILM));
            tab.getTooltip().setText(recording.path().toString());
        } else {
            ConnectionState link = document.session().link().getValue();
            tab.setText(
                    link == ConnectionState.GONE
                            ? title + " (" + ActiveDocumentState.disconnectedLabel(document) + ")"
                            : title);
            tab.setGraphic(Widgets.styled(new Region(), "live-dot", link.name().toLowerCase(Locale.ROOT)));
            tab.getTooltip().setText("A world in a game");
        }
    }
}
