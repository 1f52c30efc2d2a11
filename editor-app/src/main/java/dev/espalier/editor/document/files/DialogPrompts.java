package dev.espalier.editor.document.files;

import dev.espalier.editor.ui.theme.EditorTheme;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import javafx.scene.control.Alert;
import javafx.scene.control.ButtonBar.ButtonData;
import javafx.scene.control.ButtonType;
import javafx.scene.layout.Region;
import javafx.stage.DirectoryChooser;
import javafx.stage.FileChooser;
import javafx.stage.FileChooser.ExtensionFilter;
import javafx.stage.Window;
import org.jspecify.annotations.Nullable;

/** Prompts the user with dialogs and the system's file chooser. */
public final class DialogPrompts implements UserPrompts {
    private static final ExtensionFilter SCENES = new ExtensionFilter("Scene (*.scene.json)", "*.scene.json");
    private static final ExtensionFilter MAPS = new ExtensionFilter("Tiled maps", "*.tmx", "*.tmj");
    private static final ExtensionFilter PACKS = new ExtensionFilter("Pack (*.pack)", "*.pack");

    private final Window owner;

    public DialogPrompts(Window owner) {
        this.owner = owner;
    }

    @Override
    public Answer ask(Question question) {
        Alert alert = new Alert(Alert.AlertType.WARNING, question.detail(), ButtonType.CANCEL);
        alert.getButtonTypes().add(new ButtonType(question.yes(), ButtonData.YES));
        if (question.no() != null) {
            alert.getButtonTypes().add(new ButtonType(question.no(), ButtonData.NO));
        }
        alert.initOwner(owner);
        alert.setTitle("Espalier");
        alert.setHeaderText(question.heading());
        alert.getDialogPane().setPrefWidth(520);
        alert.getDialogPane().setMinHeight(Region.USE_PREF_SIZE);
        EditorTheme.style(alert.getDialogPane().getScene());
        return switch (alert.showAndWait().orElse(ButtonType.CANCEL).getButtonData()) {
            case YES -> Answer.YES;
            case NO -> Answer.NO;
            default -> Answer.CANCEL;
        };
    }

    @Override
    public List<Path> filesToOpen(String title, @Nullable Path folder) {
        FileChooser chooser = chooser(title, folder);
        chooser.getExtensionFilters()
                .addAll(
                        new ExtensionFilter(
                                "Scenes, packs, recordings and maps",
                                "*.json",
                                "*.pack",
                                "*.rewind",
                                "*.tmx",
                                "*.tmj",
                                "*.tsx",
                                "*.world",
                                "*.ldtk"),
                        new ExtensionFilter("All files", "*"));
        List<File> chosen = chooser.showOpenMultipleDialog(owner);
        return chosen == null ? List.of() : chosen.stream().map(File::toPath).toList();
    }

    @Override
    public @Nullable Path fileToSave(String title, @Nullable Path folder, String suggestedName) {
        FileChooser chooser = chooser(title, folder);
        chooser.getExtensionFilters()
                .addAll(
                        suggestedName.endsWith(".pack")
                                ? List.of(PACKS, SCENES)
                                : suggestedName.matches("(?i).*\\.tm[xj]")
                                        ? List.of(MAPS, SCENES, PACKS)
                                        : List.of(SCENES, PACKS, MAPS));
        chooser.setInitialFileName(suggestedName);
        File chosen = chooser.showSaveDialog(owner);
        if (chosen == null) {
            return null;
        }
        String name = chosen.getName().toLowerCase(Locale.ROOT);
        // Choosers select a name up to its last dot, so typing over "Untitled.scene" leaves a bare ".json".
        boolean clipped = suggestedName.endsWith(".scene.json") && name.matches("[^.]+\\.json") && !chosen.exists();
        if (name.matches(".*\\.(pack|tmx|tmj)") || (name.endsWith(".json") && !clipped)) {
            return chosen.toPath();
        }
        // GTK adds no extension, so it has not asked about the file that will really be written.
        File completed = clipped
                ? new File(chosen.getPath().replaceFirst("(?i)\\.json$", ".scene.json"))
                : new File(chosen + endingFor(chooser.getSelectedExtensionFilter(), suggestedName));
        Question replace = new Question(
                "Replace " + completed.getName() + "?", "A file of that name is there already.", "Replace", null);
        return !completed.exists() || ask(replace) == Answer.YES ? completed.toPath() : null;
    }

    @Override
    public @Nullable Path folder(String title, @Nullable Path start) {
        DirectoryChooser chooser = new DirectoryChooser();
        chooser.setTitle(title);
        chooser.setInitialDirectory(startIn(start));
        File chosen = chooser.showDialog(owner);
        return chosen == null ? null : chosen.toPath();
    }

    private static String endingFor(@Nullable ExtensionFilter filter, String suggestedName) {
        if (MAPS.equals(filter)) {
            return suggestedName.endsWith(".tmj") ? ".tmj" : ".tmx";
        }
        return PACKS.equals(filter) ? ".pack" : ".scene.json";
    }

    private static FileChooser chooser(String title, @Nullable Path folder) {
        FileChooser chooser = new FileChooser();
        chooser.setTitle(title);
        chooser.setInitialDirectory(startIn(folder));
        return chooser;
    }

    /** With no folder, GTK shows its list of recent files, where a folder can be neither made nor typed in. */
    static @Nullable File startIn(@Nullable Path folder) {
        Path start = folder != null && folder.toFile().isDirectory()
                ? folder
                : Path.of("").toAbsolutePath();
        return start.toFile().isDirectory() ? start.toFile() : null;
    }
}
