package dev.espalier.editor.document.files;

import dev.espalier.editor.scene.LdtkLevelSplitter;
import dev.espalier.editor.ui.tasks.UserFeedback;
import dev.espalier.editor.ui.widgets.DisplayText;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Asks for an LDtk project and a folder, writes a scene for each level there, and opens the first. */
public record LdtkLevelsImport(UserPrompts prompts, UserFeedback feedback, DocumentOpener opener) {
    @SuppressWarnings("FutureReturnValueIgnored") // Background work reports its own failure.
    public void run(@Nullable Path start) {
        List<Path> chosen = prompts.filesToOpen("LDtk project to import", start);
        Path folder = chosen.isEmpty()
                ? null
                : prompts.folder(
                        "Folder for its levels", start == null ? chosen.get(0).getParent() : start);
        if (folder == null) {
            return;
        }
        feedback.inBackground("Importing " + DocumentFileNames.of(chosen.get(0)), progress -> {
                    LdtkLevelSplitter.Split split = LdtkLevelSplitter.split(chosen.get(0), folder);
                    split.write(false);
                    return split;
                })
                .thenAccept(split -> {
                    String done = "Imported " + DisplayText.count(split.levels().size(), "level", "levels") + " into "
                            + folder;
                    if (split.warnings().isEmpty()) {
                        feedback.announce(done);
                    } else {
                        feedback.warn(done + ", with "
                                + DisplayText.count(split.warnings().size(), "warning", "warnings") + ": "
                                + split.warnings().get(0).message());
                    }
                    opener.open(split.levels().stream().limit(1).toList());
                });
    }
}
