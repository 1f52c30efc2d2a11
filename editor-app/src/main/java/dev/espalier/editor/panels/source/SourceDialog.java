package dev.espalier.editor.panels.source;

import dev.espalier.ecs.internal.inspect.protocol.SourcePlace;
import dev.espalier.editor.document.project.Project;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.panels.source.SourceFinder.SourceFile;
import dev.espalier.editor.ui.tasks.BackgroundWork;
import dev.espalier.editor.ui.tasks.LatestTaskRunner;
import dev.espalier.editor.ui.tasks.UiFutures;
import dev.espalier.editor.ui.tasks.UserFeedback;
import dev.espalier.editor.ui.theme.EditorTheme;
import dev.espalier.editor.ui.widgets.Widgets;
import dev.espalier.inspector.internal.client.RemoteClient;
import dev.espalier.inspector.internal.client.WorldClient;
import dev.espalier.inspector.internal.discovery.RunningWorlds;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonType;
import javafx.scene.control.Dialog;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.OverrunStyle;
import javafx.scene.control.cell.TextFieldListCell;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.Region;
import javafx.stage.DirectoryChooser;
import javafx.stage.Modality;
import javafx.stage.PopupWindow;
import javafx.stage.Window;
import org.jspecify.annotations.Nullable;

/** Shows a stack, and the source around the place that is selected in it. */
public final class SourceDialog extends Dialog<ButtonType> {
    private static final int LINES_ABOVE = 7;
    private static final double LINE_HEIGHT = 20;
    private static final double WIDTH = 820;
    private static final double HEIGHT = 520;

    /** The folders that the user has pointed at since the editor started. */
    private static final List<Path> CHOSEN = new CopyOnWriteArrayList<>();

    private final WorldSession session;
    private final ListView<String> lines = Widgets.named(new ListView<>(), "Source");
    private final ListView<SourcePlace> frames = Widgets.named(new ListView<>(), "Stack");
    private final Label heading = Widgets.label("", "muted");
    private final Label missing = Widgets.hint("");
    private final Button open = Widgets.button("Open in IDE", this::openInIde);
    private final LatestTaskRunner searches = new LatestTaskRunner();
    private @Nullable Path file;

    private SourceDialog(WorldSession session, SourcePlace at, List<SourcePlace> stack) {
        this.session = session;
        setTitle(text(at));
        initModality(Modality.NONE);
        setResizable(true);
        lines.setPlaceholder(missing);
        lines.setFixedCellSize(LINE_HEIGHT);
        frames.getItems().setAll(stack.isEmpty() ? List.of(at) : stack);
        frames.setCellFactory(TextFieldListCell.forListView(Widgets.converter(SourceDialog::longText)));
        heading.setTextOverrun(OverrunStyle.LEADING_ELLIPSIS);
        Button locate = Widgets.button("Find Source…", "Choose the folder that has the game's source", this::locate);
        BorderPane pane = new BorderPane(Widgets.styled(lines, "source-lines"));
        pane.setPrefSize(WIDTH, HEIGHT);
        pane.setTop(Widgets.row("source-bar", Widgets.stretch(heading), locate, open));
        pane.setBottom(Widgets.styled(frames, "source-stack"));
        getDialogPane().setContent(pane);
        getDialogPane().getStyleClass().add("source-dialog");
        getDialogPane().getStylesheets().add(EditorTheme.sheet(SourceDialog.class, "source.css"));
        getDialogPane().getButtonTypes().add(ButtonType.CLOSE);
        frames.getSelectionModel().select(at);
        frames.getSelectionModel().selectedItemProperty().subscribe(place -> search());
    }

    /** A link such as {@code Poison.java:41}, which opens the dialog. The stack may be empty. */
    public static Hyperlink link(WorldSession session, SourcePlace at, List<SourcePlace> stack) {
        Hyperlink link = Widgets.described(new Hyperlink(text(at)), "Show the source of " + longText(at));
        link.setMnemonicParsing(false);
        link.setMinWidth(Region.USE_PREF_SIZE);
        link.setOnAction(click -> Widgets.open(
                new SourceDialog(session, at, stack),
                lastingWindow(link.getScene().getWindow())));
        return link;
    }

    /** A popup hides as the dialog takes the focus, and would close a dialog that it owned. */
    private static Window lastingWindow(Window window) {
        return window instanceof PopupWindow popup ? lastingWindow(popup.getOwnerWindow()) : window;
    }

    /** Such as {@code Poison.java:41}, or the class and the method if it was compiled without lines. */
    public static String text(SourcePlace at) {
        return at.file() == null || at.line() < 0 ? methodOf(at) : at.file() + ":" + at.line();
    }

    private static String methodOf(SourcePlace at) {
        return at.type().substring(at.type().lastIndexOf('.') + 1) + "." + at.method();
    }

    private static String longText(SourcePlace at) {
        return at.file() == null || at.line() < 0 ? methodOf(at) : methodOf(at) + " (" + text(at) + ")";
    }

    private void search() {
        SourcePlace place = frames.getSelectionModel().getSelectedItem();
        if (place == null) {
            return;
        }
        show(place, Optional.empty(), "Looking for " + text(place) + "…");
        Optional<Path> project = session.project().getValue().map(Project::folder);
        WorldClient game = session.game();
        searches.run(() -> UiFutures.onUi(BackgroundWork.start(() -> SourceFinder.find(place, folders(project, game))))
                .handle((found, failure) -> {
                    if (!searches.isOutdated()) {
                        show(
                                place,
                                failure == null ? found : Optional.empty(),
                                failure != null
                                        ? UserFeedback.describe(failure)
                                        : "The source of " + place.type()
                                                + " is not in the game's folder or the project.");
                    }
                    return true;
                }));
    }

    private static List<Path> folders(Optional<Path> project, WorldClient game) {
        List<Path> folders = new ArrayList<>(CHOSEN);
        RunningWorlds.list().stream()
                .filter(world -> game instanceof RemoteClient remote && remote.isAt(world.url()))
                .filter(world -> !world.directory().isEmpty())
                .forEach(world -> folders.add(SourceFinder.buildAround(Path.of(world.directory()))));
        project.map(SourceFinder::buildAround).ifPresent(folders::add);
        return folders.stream().distinct().toList();
    }

    private void show(SourcePlace place, Optional<SourceFile> found, String otherwise) {
        file = found.map(SourceFile::path).orElse(null);
        open.setDisable(file == null);
        heading.setText(file == null ? place.type() : file.toString());
        missing.setText(otherwise);
        List<String> text = found.map(SourceFile::lines).orElse(List.of());
        lines.getItems()
                .setAll(IntStream.range(0, text.size())
                        .mapToObj(at -> String.format(
                                Locale.ROOT, "%4d  %s", at + 1, text.get(at).replace("\t", "    ")))
                        .toList());
        if (place.line() > 0 && place.line() <= text.size()) {
            lines.getSelectionModel().select(place.line() - 1);
            // The list must know its new lines before it can scroll to one.
            lines.layout();
            lines.scrollTo(Math.max(0, place.line() - 1 - LINES_ABOVE));
        }
    }

    private void locate() {
        DirectoryChooser chooser = new DirectoryChooser();
        chooser.setTitle("The folder that has the game's source");
        File folder = chooser.showDialog(getDialogPane().getScene().getWindow());
        if (folder != null) {
            CHOSEN.add(0, folder.toPath());
            search();
        }
    }

    private void openInIde() {
        Path shown = Objects.requireNonNull(file);
        int line = lines.getSelectionModel().getSelectedIndex() + 1;
        session.reportFailure(
                "Could not open the IDE", UiFutures.onUi(BackgroundWork.start(() -> IdeLauncher.open(shown, line))));
    }
}
