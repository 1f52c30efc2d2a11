package dev.espalier.editor.shell.start;

import atlantafx.base.theme.Styles;
import dev.espalier.editor.document.files.DocumentOpener;
import dev.espalier.editor.game.attach.LiveWorldConnector;
import dev.espalier.editor.game.attach.SampleRunner;
import dev.espalier.editor.shell.settings.EditorSettings;
import dev.espalier.editor.ui.theme.EditorLogo;
import dev.espalier.editor.ui.theme.EditorTheme;
import dev.espalier.editor.ui.widgets.FocusTraversal;
import dev.espalier.editor.ui.widgets.Widgets;
import dev.espalier.inspector.internal.discovery.RunningWorld;
import java.nio.file.Path;
import java.util.List;
import javafx.collections.ObservableList;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextField;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;

/** The start page, which offers a new project, recent projects and files, running games and samples. */
public final class StartPage {
    private static final int RECENT_SHOWN = 5;
    private static final int PROJECTS_SHOWN = 3;

    private final DocumentOpener opener;
    private final LiveWorldConnector worlds;
    private final SampleRunner samples;
    private final EditorSettings settings;
    private final VBox running = new VBox(2);
    private final VBox recent = new VBox(2);
    private final TextField url = Widgets.textField("URL of a world to attach to", "Or paste an inspector's URL");
    private final ScrollPane root = Widgets.styled(new ScrollPane(), "start-page");

    public StartPage(
            DocumentOpener opener,
            LiveWorldConnector worlds,
            SampleRunner samples,
            EditorSettings settings,
            Runnable newProject,
            Runnable copyDungeon) {
        this.opener = opener;
        this.worlds = worlds;
        this.samples = samples;
        this.settings = settings;
        Label others = Widgets.label("Other Java programs", "start-heading", "start-subheading");
        ScrollPane processes = Widgets.styled(
                new ScrollPane(new VBox(2, running, others, new AttachableProgramRows(worlds.programs(), root).node())),
                "processes");
        processes.setFitToWidth(true);
        processes.setAccessibleText("Running games and other Java programs");
        VBox.setVgrow(processes, Priority.ALWAYS);
        List<VBox> cards = List.of(card("Recent projects", recent), card("Running games", processes, urlRow()));
        HBox lists = new HBox(14);
        for (VBox card : cards) {
            HBox.setHgrow(card, Priority.ALWAYS);
            lists.getChildren().add(card);
        }
        Hyperlink level = new Hyperlink("Make a level for the dungeon…");
        level.setTooltip(new Tooltip("Copies the dungeon's project into a folder of yours, and opens it"));
        level.setOnAction(event -> {
            level.setVisited(false);
            copyDungeon.run();
        });
        HBox heading = new HBox(Widgets.label("Samples", "start-heading"), Widgets.spacer(), level);
        VBox gallery = new VBox(8, heading, SampleCards.row(samples));
        VBox column = Widgets.styled(new VBox(masthead(newProject), lists, gallery), "start-column");
        column.setMaxHeight(VBox.USE_PREF_SIZE);
        StackPane ground = Widgets.styled(new StackPane(column), "start-ground");
        ground.setMinHeight(StackPane.USE_PREF_SIZE);
        root.setContent(ground);
        root.setId("start-page");
        root.setAccessibleText("Start page");
        root.setFitToWidth(true);
        root.setFitToHeight(true);
        root.getStylesheets().add(EditorTheme.sheet(StartPage.class, "start.css"));
        worlds.running().subscribe(this::listWorlds);
        settings.recent().subscribe(this::listFiles);
        settings.projects().subscribe(this::listFiles);
        listWorlds();
        listFiles();
    }

    public Node node() {
        return root;
    }

    /** Puts the focus on the first running world, or with none on the first button. */
    public void focus() {
        if (!FocusTraversal.enter(running)) {
            FocusTraversal.enter(root);
        }
    }

    public void askForUrl() {
        url.requestFocus();
    }

    private Node masthead(Runnable newProject) {
        VBox words = new VBox(
                Widgets.label("Espalier", "start-title"),
                Widgets.label("Edit levels, and look inside running games.", "muted", "start-tagline"));
        Button create = Widgets.button(Feather.FILE_PLUS, "New scene", opener::create);
        Button open = Widgets.button(Feather.FOLDER, "Open…", opener::choose);
        Button project = Widgets.button(Feather.FOLDER_PLUS, "New project…", newProject, Styles.ACCENT);
        return Widgets.row("masthead", EditorLogo.draw(60), words, Widgets.spacer(), new HBox(project, open, create));
    }

    private Node urlRow() {
        url.setId("attach-url");

        HBox.setHgrow(url, Priority.ALWAYS);
        Button attach = Widgets.button(Feather.LINK, "Attach", () -> attach(url.getText()));
        attach.disableProperty().bind(url.textProperty().map(String::isBlank));
        url.setOnAction(event -> attach.fire());
        return Widgets.styled(new HBox(url, attach), "frame-row", "url-row");
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Attaching reports its own failure.
    private void attach(String address) {
        // The URL holds a secret, so it does not stay on screen.
        worlds.attach(address).thenRun(url::clear);
    }

    private void listWorlds() {
        running.getChildren().setAll(worlds.running().stream().map(this::row).toList());
        if (worlds.running().isEmpty()) {
            running.getChildren()
                    .add(Widgets.paragraph(
                            "None yet. Start a sample, or attach to your own game below.", "muted", "start-note"));
        }
    }

    private Node row(RunningWorld world) {
        String detail = "pid " + world.pid() + " · " + world.engine();
        HBox row = new HBox(new StartPageButton(
                Feather.ACTIVITY, "live", world.world(), detail, "Attach", () -> attach(world.url())));
        if (samples.owns(world.pid())) {
            row.getChildren()
                    .add(Widgets.iconButton(Feather.POWER, "Stop " + world.world(), () -> samples.stop(world.pid())));
        }
        if (world.byAgent()) {
            row.getChildren()
                    .add(Widgets.iconButton(
                            Feather.LOG_OUT,
                            "Detach from process " + world.pid(),
                            () -> worlds.programs().detach(world.pid())));
        }
        return Widgets.styled(row, "frame-row");
    }

    private void listFiles() {
        ObservableList<Node> rows = recent.getChildren();
        rows.setAll(settings.projects().stream()
                .limit(Math.max(PROJECTS_SHOWN, RECENT_SHOWN - settings.recent().size()))
                .map(folder -> row(Feather.FOLDER, folder, settings.projects()))
                .toList());
        if (rows.isEmpty()) {
            rows.add(Widgets.paragraph(
                    "None yet. A project is a folder of levels and art. To open one, or a Tiled or LDtk map, drop it on this window.",
                    "muted",
                    "start-note"));
        }
        List<Node> files = settings.recent().stream()
                .limit(RECENT_SHOWN - rows.size())
                .map(file -> row(
                        file.toString().endsWith(".pack") ? Feather.PACKAGE : Feather.FILE_TEXT,
                        file,
                        settings.recent()))
                .toList();
        if (!files.isEmpty()) {
            rows.add(Widgets.label("Recent files", "start-heading", "start-subheading"));
            rows.addAll(files);
        }
    }

    private Node row(Ikon icon, Path file, List<Path> listed) {
        String name = String.valueOf(file.getFileName());
        Button open = new StartPageButton(
                icon, "file", name, String.valueOf(file.getParent()), "Open", () -> opener.open(List.of(file)));
        Button forget = Widgets.iconButton(Feather.X, "Remove " + name + " from this list", () -> listed.remove(file));
        return Widgets.row("frame-row", open, Widgets.styled(forget, "forget"));
    }

    private static VBox card(String title, Node... content) {
        VBox card = Widgets.styled(new VBox(Widgets.label(title, "start-heading")), "start-card");
        card.getChildren().addAll(content);
        return card;
    }
}
