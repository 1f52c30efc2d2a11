package dev.espalier.editor.document.files;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The questions that the editor asks. Each returns when the user has answered. */
public interface UserPrompts {
    /** The answer to a {@link Question}. */
    enum Answer {
        YES,
        NO,
        CANCEL
    }

    /** A question with two answers, or with one when {@code no} is null. It can always be cancelled. */
    record Question(
            String heading,
            String detail,
            String yes,
            @Nullable String no) {}

    Answer ask(Question question);

    /** The chosen scenes and packs; none when the user cancelled. */
    List<Path> filesToOpen(String title, @Nullable Path folder);

    /** A folder that exists; null when the user cancelled. */
    @Nullable
    Path folder(String title, @Nullable Path start);

    /** Asks where to save, and confirms replacing an existing file; null when the user cancelled. */
    @Nullable
    Path fileToSave(String title, @Nullable Path folder, String suggestedName);
}
